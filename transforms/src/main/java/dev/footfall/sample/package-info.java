/** Picks a share of visitors, the same ones in every run. */
package dev.footfall.sample;
