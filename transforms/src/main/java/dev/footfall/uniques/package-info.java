/** Counts distinct ids with sketches that can be merged. */
package dev.footfall.uniques;
