package dev.footfall.attribution;

/** Why no ad triggered a conversion. */
public enum NoTrigger {
  /** The visitor had no ad click or impression within its window. */
  NO_AD,
  /** Every such ad came before an earlier triggered conversion. */
  NO_NEW_AD,
  /** It is a refund, and no ad triggered its order. */
  REFUND
}
