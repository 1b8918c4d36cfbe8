package dev.footfall.paths.internal;

import java.util.Locale;

/** The ways to share conversions among the channels of their paths. */
public enum PathModel {
  MARKOV,
  SHAPLEY,
  FIRST_TOUCH,
  LAST_TOUCH,
  LINEAR;

  /** The name in flags and results. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
