package dev.footfall.snowplow.internal.job;

/** What the command reads. */
public enum InputFormat {
  THRIFT,
  CLOUDFRONT,
  /** Lines that are enriched already, and are only checked. */
  ENRICHED
}
