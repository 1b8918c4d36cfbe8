package dev.footfall.source.internal;

/** The row that a reader is at. It is valid only during the call that receives it. */
public interface RawRow {
  /** The line on which the row starts, from 1; for Parquet, the row's number. */
  long line();

  /** The row as it was written. Called for rejects only. */
  String text();
}
