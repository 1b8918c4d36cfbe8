package dev.footfall.source.internal;

/** The formats that can be read. */
public enum Format {
  ADOBE,
  SNOWPLOW,
  XDM,
  CSV,
  JSONL,
  PARQUET
}
