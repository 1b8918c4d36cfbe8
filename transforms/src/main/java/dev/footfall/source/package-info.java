/**
 * Reads input as events. {@link dev.footfall.source.ReadEvents} reads files of every format, and
 * input that cannot be used is refused with an {@link dev.footfall.source.UnusableInputException}.
 */
package dev.footfall.source;
