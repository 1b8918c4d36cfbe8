package dev.footfall.touch;

/** What counts as a touch. Campaigns always do. */
public enum TouchKind {
  /** A site event or ad click that names a campaign or channel. */
  CAMPAIGN,
  /** An arrival from another site: the channel is {@code referral} and the campaign its host. */
  REFERRER,
  /** An ad impression that names a campaign or channel. */
  IMPRESSION
}
