/** Writes rows in the forms of Adobe's deliveries. */
package dev.footfall.testing.internal.feed;
