/** Hands a list of work items, such as files, to a pipeline's workers as they come free. */
package dev.footfall.spread.internal;
