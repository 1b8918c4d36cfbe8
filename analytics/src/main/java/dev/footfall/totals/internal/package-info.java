/**
 * Sums by account and by day, which can be counted apart and merged, and the tables that show them.
 */
package dev.footfall.totals.internal;
