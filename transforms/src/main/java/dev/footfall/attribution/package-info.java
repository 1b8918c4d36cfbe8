/**
 * Gathers conversions, and shares each among the touches that led to it, on one device or across a
 * person's.
 */
package dev.footfall.attribution;
