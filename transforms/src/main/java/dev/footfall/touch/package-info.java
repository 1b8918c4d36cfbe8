/** Decides whether an arrival is a touch, and its source, medium, campaign and channel group. */
package dev.footfall.touch;
