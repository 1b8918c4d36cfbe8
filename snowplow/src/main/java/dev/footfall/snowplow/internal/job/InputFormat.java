package dev.footfall.snowplow.internal.job;

import java.util.Locale;

/** What the command reads. */
public enum InputFormat {
  THRIFT,
  CLOUDFRONT,
  /** Lines that are enriched already, and are only checked. */
  ENRICHED;

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
