/** Drops events that were delivered twice. */
package dev.footfall.dedup;
