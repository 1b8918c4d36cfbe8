/** Marks, which rules emit so that distinct counts of a day become plain sums. */
package dev.footfall.mark.internal;
