package dev.footfall.attribution;

import java.util.Locale;

/** A way to share a conversion among its touches. A lone touch takes it all under every model. */
public enum Model {
  // Ordinals are stored: add new models at the end.
  /** All to the first touch. */
  FIRST_TOUCH,
  /** All to the last touch. */
  LAST_TOUCH,
  /** The same to every touch. */
  LINEAR,
  /** 40% to the first, 40% to the last, 20% among the rest. Two touches: 50% and 50%. */
  U_SHAPED,
  /** 20% to the first, 60% to the last, 20% among the rest. Two touches: 25% and 75%. */
  J_SHAPED,
  /** 60% to the first, 20% to the last, 20% among the rest. Two touches: 75% and 25%. */
  INVERSE_J,
  /** In proportion to a weight that halves with each half-life of a touch's age. */
  TIME_DECAY,
  /** The whole conversion to each campaign and channel, so the total exceeds the revenue. */
  PARTICIPATION;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** The name in flags and tables, such as {@code first_touch}. */
  public String label() {
    return label;
  }
}
