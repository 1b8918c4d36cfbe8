/** Compact encodings of values, for shuffles and for saved state, with no Beam type in them. */
package dev.footfall.codec;
