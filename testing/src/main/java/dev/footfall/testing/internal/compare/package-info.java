/** Finds and describes the differences between a folder and an oracle or another folder. */
package dev.footfall.testing.internal.compare;
