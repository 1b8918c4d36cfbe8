package dev.footfall.parquet.internal;

/** The types of the columns that Footfall writes. Every column may hold nulls. */
public enum ColumnType {
  /** Text that repeats, which is stored with a dictionary. */
  TEXT,
  /** Text that rarely repeats. */
  ID,
  INT,
  LONG,
  DOUBLE,
  BOOLEAN,
  /** {@code decimal(18,6)}. */
  DECIMAL,
  /** A UTC timestamp in microseconds. */
  INSTANT,
  /** A timestamp in microseconds with no zone. */
  LOCAL_TIME,
  BYTES;

  /** A column of this type. */
  public Column named(String name) {
    return new Column(name, this);
  }
}
