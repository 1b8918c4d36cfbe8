package dev.footfall.snowplow;

/** How a collector wrote its records. */
public enum PayloadFormat {
  /** A Thrift {@code CollectorPayload}, as its bytes or in base64. */
  THRIFT,
  /** A line of a CloudFront access log. */
  CLOUDFRONT
}
