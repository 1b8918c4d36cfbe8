/** Erases visitors from a folder's tables, totals and kept states, in one commit. */
package dev.footfall.forget.internal;
