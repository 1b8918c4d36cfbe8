package dev.footfall.source.internal;

/** What stands between a number's whole part and its fraction. */
public enum DecimalMark {
  POINT,
  COMMA
}
