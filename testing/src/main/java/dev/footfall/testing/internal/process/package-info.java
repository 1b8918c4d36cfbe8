/** Starts commands and a browser as real processes, and waits for them. */
package dev.footfall.testing.internal.process;
