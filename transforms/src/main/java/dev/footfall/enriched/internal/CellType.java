package dev.footfall.enriched.internal;

/** What a column holds. */
public enum CellType {
  TEXT("text"),
  TIME("a time, as yyyy-MM-dd HH:mm:ss.SSS"),
  INTEGER("a 32-bit integer"),
  FLOAT("a number"),
  DECIMAL("a number"),
  FLAG("0 or 1"),
  JSON("self-describing JSON");

  private final String description;

  CellType(String description) {
    this.description = description;
  }

  public String description() {
    return description;
  }
}
