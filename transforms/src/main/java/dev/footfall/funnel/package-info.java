/** How far people get through a series of steps. */
package dev.footfall.funnel;
