/** Merges the small files of settled days, for {@code compact} and for a running stream. */
package dev.footfall.compact.internal;
