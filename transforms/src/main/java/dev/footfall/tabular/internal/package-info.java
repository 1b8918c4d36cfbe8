/**
 * Reads tables whose columns are the user's own, in CSV, JSON Lines or Parquet, and maps them to
 * events. Other formats use its readers of lines, CSV, times and numbers.
 */
package dev.footfall.tabular.internal;
