package dev.footfall.touch;

/** What counts as a touch. Campaigns always do. */
public enum TouchKind {
  /** A site event or ad click that has a campaign, channel or source, or an ad's click id. */
  CAMPAIGN,
  /**
   * An arrival from another site. A well-known one gives its kind and name, such as {@code search}
   * and {@code google}; any other, {@code referral} and its host.
   */
  REFERRER,
  /** An ad impression that has a campaign, channel or source. */
  IMPRESSION
}
