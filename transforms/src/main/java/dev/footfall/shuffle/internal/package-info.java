/**
 * A shuffle of blocks, which costs the runner one element for hundreds of records, and the reports
 * that come back from it.
 */
package dev.footfall.shuffle.internal;
