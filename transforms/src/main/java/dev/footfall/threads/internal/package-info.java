/** Shares the work of one task among the cores of its machine. */
package dev.footfall.threads.internal;
