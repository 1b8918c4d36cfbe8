package dev.footfall.touch;

/** What counts as a touch. Campaigns always do. */
public enum TouchKind {
  /** A site event or ad click that names a campaign or channel. */
  CAMPAIGN,
  /**
   * An arrival from another site. A well-known one gives its kind and name, such as {@code search}
   * and {@code Google}; any other, {@code referral} and its host.
   */
  REFERRER,
  /** An ad impression that names a campaign or channel. */
  IMPRESSION
}
