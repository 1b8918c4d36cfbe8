package dev.footfall.serving.internal.store;

import java.util.Locale;

/** The tables that are served. */
public enum ServedTable {
  UNIQUES("analyze"),
  PRODUCT_STATS("analyze"),
  PRODUCTS("crawl"),
  RECOMMENDATIONS("recommend");

  private final String command;

  ServedTable(String command) {
    this.command = command;
  }

  /** The name of its folder. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** The command that writes it. */
  public String command() {
    return command;
  }

  /** Whether it has a folder for each day. */
  public boolean isDaily() {
    return this == UNIQUES || this == PRODUCT_STATS;
  }
}
