package dev.footfall.tabular.internal;

import java.util.Locale;

/** The columns of the event that a table can fill. */
enum Field {
  VISITOR_ID,
  EVENT_TIME,
  EVENT_ID,
  KIND,
  ACCOUNT,
  USER_ID,
  SESSION_ID,
  PAGE_NAME,
  PAGE_URL,
  REFERRER,
  CAMPAIGN,
  CHANNEL,
  ORDER_ID,
  PRODUCT_ID,
  QUANTITY,
  UNIT_PRICE,
  REVENUE,
  COST,
  CURRENCY,
  SOURCE,
  EVENT_NAME,
  USER_AGENT,
  DEVICE,
  COUNTRY,
  UTM_CAMPAIGN,
  UTM_MEDIUM,
  MEDIUM,
  UTM_SOURCE;

  private final String label = name().toLowerCase(Locale.ROOT);

  String label() {
    return label;
  }

  boolean isRequired() {
    return this == VISITOR_ID || this == EVENT_TIME;
  }

  /** The field that this is another column for; else itself. */
  Field main() {
    return switch (this) {
      case UTM_CAMPAIGN -> CAMPAIGN;
      case UTM_MEDIUM, MEDIUM -> CHANNEL;
      case UTM_SOURCE -> SOURCE;
      default -> this;
    };
  }

  /** Whether JSON often has an object of this name, which is then about something else. */
  boolean mayNameAnObject() {
    return this == SOURCE
        || this == MEDIUM
        || this == USER_AGENT
        || this == DEVICE
        || this == COUNTRY;
  }

  boolean isNumber() {
    return this == QUANTITY || this == UNIT_PRICE || this == REVENUE || this == COST;
  }
}
