package dev.footfall.attribution;

/** The kind of ad event that triggered a conversion. */
public enum Trigger {
  CLICK,
  VIEW
}
