package dev.footfall.snowplow.internal.shred;

/** The steps of deduplication, in order. */
public enum DedupStep {
  /** One copy of each id and fingerprint. */
  NATURAL,
  /** None of an id and fingerprint that an earlier run kept. It includes the first step. */
  RUNS,
  /** New ids for different events that share one. */
  SYNTHETIC
}
