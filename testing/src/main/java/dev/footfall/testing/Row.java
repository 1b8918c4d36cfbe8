package dev.footfall.testing;

import static java.util.Objects.requireNonNull;

import dev.footfall.testing.internal.feed.AdobeTime;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One row of a source: its values by the source's own column names, before any file's quoting or
 * backslash escapes. An empty value is the same as none.
 *
 * <pre>{@code
 * Row.event("ann", noon).with("kind", "click").with("campaign", "spring");
 * Row.hit("1:2", noon).inVisit(3, start, 10).with("post_pagename", "home");
 * }</pre>
 */
public record Row(Source source, Map<String, String> columns) {
  /** The report suite, and so the account, of generated and hand-built Adobe hits. */
  public static final String SUITE = "demoshop";

  /** Whose column names a row uses. */
  public enum Source {
    /** A hit of an Adobe Analytics data feed. */
    ADOBE,
    /** A row with the columns of Footfall's event. */
    TABLE
  }

  /** Copies the columns, leaving out the empty ones. */
  public Row {
    if (columns.containsValue("")) {
      columns = new HashMap<>(columns);
      columns.values().removeIf(String::isEmpty);
    }
    columns = Map.copyOf(columns);
  }

  /** A table row that has only a time and, unless it is null, a visitor. */
  public static Row event(@Nullable String visitor, Instant time) {
    return new Row(Source.TABLE, Map.of("event_time", time.toString())).with("visitor_id", visitor);
  }

  /**
   * An Adobe hit of the visitor {@code high:low}. It opens visit 1, has no page and no hit id, and
   * its suite keeps UTC.
   */
  public static Row hit(String visitor, Instant time) {
    String[] halves = visitor.split(":", -1);
    if (halves.length != 2) {
      throw new IllegalArgumentException("An Adobe visitor is written high:low, not " + visitor);
    }
    Map<String, String> columns =
        Map.of(
            "username", SUITE,
            "post_visid_high", halves[0],
            "post_visid_low", halves[1],
            "post_cust_hit_time_gmt", Long.toString(time.getEpochSecond()),
            "post_page_event", "0",
            "exclude_hit", "0",
            "hit_source", "1",
            "customer_perspective", "0",
            "duplicate_purchase", "0");
    return new Row(Source.ADOBE, columns).inVisit(1, time, 1).inSuiteZone(ZoneOffset.UTC);
  }

  /** This Adobe hit as the {@code position}th of the given visit. */
  public Row inVisit(int number, Instant start, int position) {
    return with("visit_num", number)
        .with("visit_start_time_gmt", start.getEpochSecond())
        .with("visit_page_num", position);
  }

  /** This Adobe hit with the {@code date_time} that a suite in the zone would give it. */
  public Row inSuiteZone(ZoneId zone) {
    return with("date_time", AdobeTime.format(LocalDateTime.ofInstant(time(), zone)));
  }

  /** This row with a column set to the value's text, or emptied if the value is null. */
  public Row with(String column, @Nullable Object value) {
    Map<String, String> changed = new HashMap<>(columns);
    changed.put(column, value == null ? "" : value.toString());
    return new Row(source, changed);
  }

  /** The column's value, or null if it is empty. */
  public @Nullable String get(String column) {
    return columns.get(column);
  }

  /** When the event happened. */
  public Instant time() {
    return source == Source.ADOBE
        ? Instant.ofEpochSecond(Long.parseLong(required("post_cust_hit_time_gmt")))
        : Instant.parse(required("event_time"));
  }

  /** The time on the suite's clock for an Adobe hit, and in the given zone for any other row. */
  public LocalDateTime localTime(ZoneId zone) {
    return source == Source.ADOBE
        ? AdobeTime.parse(required("date_time"))
        : LocalDateTime.ofInstant(time(), zone);
  }

  private String required(String column) {
    return requireNonNull(columns.get(column), column);
  }

  @Override
  public String toString() {
    return new TreeMap<>(columns).toString();
  }
}
