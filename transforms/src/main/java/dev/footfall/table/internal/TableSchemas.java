package dev.footfall.table.internal;

import static dev.footfall.parquet.internal.ColumnType.BOOLEAN;
import static dev.footfall.parquet.internal.ColumnType.BYTES;
import static dev.footfall.parquet.internal.ColumnType.DECIMAL;
import static dev.footfall.parquet.internal.ColumnType.DOUBLE;
import static dev.footfall.parquet.internal.ColumnType.ID;
import static dev.footfall.parquet.internal.ColumnType.INSTANT;
import static dev.footfall.parquet.internal.ColumnType.INT;
import static dev.footfall.parquet.internal.ColumnType.LOCAL_TIME;
import static dev.footfall.parquet.internal.ColumnType.LONG;
import static dev.footfall.parquet.internal.ColumnType.TEXT;

import com.google.common.collect.Lists;
import dev.footfall.parquet.internal.Column;
import dev.footfall.totals.internal.DayTotals;
import dev.footfall.totals.internal.Measure;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Each table's columns, in the order in which {@link TableRows} and {@link DayTotals} write them.
 *
 * @param keep the names of the extra source columns
 * @param metrics the names of the extra metrics
 * @param isOfVersion1 whether the folder is, so that its extra columns must keep their names
 */
public record TableSchemas(List<String> keep, List<String> metrics, boolean isOfVersion1)
    implements Serializable {
  /** The key, among a folder's flags, of the version that began it, if that is an earlier one. */
  public static final String BEGUN_IN = "begunInVersion";

  private static final Set<String> ADDED_IN_VERSION_2 =
      Set.of("event_name", "source", "channel_group", "is_engaged", "is_amendment");

  public List<Column> columns(Table table) {
    List<Column> columns = new ArrayList<>(fixed(table));
    // One name for an extra column in every table, and never that of a fixed one.
    Set<String> taken = new HashSet<>(Set.of("date"));
    for (Table any : List.of(Table.EVENTS, Table.SESSIONS, Table.CONVERSIONS, Table.DAILY)) {
      fixed(any).forEach(column -> taken.add(column.name()));
    }
    if (isOfVersion1) {
      taken.removeAll(ADDED_IN_VERSION_2);
    }
    List<Column> kept = keep.stream().map(name -> TEXT.named(unique(name, taken))).toList();
    List<Column> sums = metrics.stream().map(name -> DECIMAL.named(unique(name, taken))).toList();
    if (table == Table.EVENTS || table == Table.SESSIONS || table == Table.CONVERSIONS) {
      columns.replaceAll(
          column ->
              isOfVersion1
                      && ADDED_IN_VERSION_2.contains(column.name())
                      && taken.contains(column.name())
                  ? column.type().named("footfall_" + column.name())
                  : column);
      columns.addAll(kept);
    }
    if (table == Table.EVENTS || table == Table.SESSIONS || table == Table.DAILY) {
      columns.addAll(sums);
    }
    return columns;
  }

  private static String unique(String name, Set<String> taken) {
    return taken.add(name.toLowerCase(Locale.ROOT)) ? name : unique("source_" + name, taken);
  }

  private static List<Column> fixed(Table table) {
    return switch (table) {
      case EVENTS -> events();
      case SESSIONS -> sessions();
      case CONVERSIONS -> conversions();
      case ITEMS ->
          ofAccount(
              ID.named("conversion_id"),
              ID.named("visitor_id"),
              TEXT.named("product_id"),
              DECIMAL.named("quantity"),
              DECIMAL.named("revenue"));
      case ATTRIBUTION ->
          ofAccount(
              ID.named("conversion_id"),
              ID.named("visitor_id"),
              TEXT.named("model"),
              TEXT.named("campaign"),
              TEXT.named("channel"),
              TEXT.named("source"),
              TEXT.named("channel_group"),
              DOUBLE.named("weight"),
              DOUBLE.named("revenue"));
      case TOUCHES ->
          ofAccount(
              ID.named("visitor_id"),
              ID.named("session_id"),
              INSTANT.named("event_time"),
              TEXT.named("campaign"),
              TEXT.named("channel"),
              TEXT.named("source"),
              TEXT.named("channel_group"));
      case CHANNELS ->
          ofAccount(
              TEXT.named("channel_group"),
              TEXT.named("source"),
              TEXT.named("campaign"),
              LONG.named("sessions"),
              DECIMAL.named("cost"),
              LONG.named("orders"),
              DECIMAL.named("revenue"));
      case DAILY ->
          ofAccount(
              LONG.named("events"),
              LONG.named("page_views"),
              LONG.named("visitors"),
              LONG.named("sessions"),
              LONG.named("active_sessions"),
              LONG.named("bounces"),
              LONG.named("orders"),
              DECIMAL.named("units"),
              DECIMAL.named("revenue"));
      case HOURLY ->
          ofAccount(
              INT.named("hour"),
              LONG.named("events"),
              LONG.named("page_views"),
              LONG.named("orders"),
              DECIMAL.named("revenue"));
      case CAMPAIGNS -> breakdown("campaign", Measure.OF_CAMPAIGNS);
      case PRODUCT_STATS -> breakdown("product_id", Measure.OF_PRODUCTS);
      case UNIQUES -> ofAccount(TEXT.named("segment"), BYTES.named("sketch"), BYTES.named("theta"));
      case REJECTS ->
          List.of(
              TEXT.named("source"),
              LONG.named("line"),
              TEXT.named("reason"),
              TEXT.named("detail"),
              ID.named("raw"));
    };
  }

  private static List<Column> events() {
    return List.of(
        TEXT.named("account"),
        ID.named("visitor_id"),
        INSTANT.named("event_time"),
        LOCAL_TIME.named("local_time"),
        ID.named("event_id"),
        ID.named("event_key"),
        TEXT.named("kind"),
        BOOLEAN.named("is_page_view"),
        ID.named("user_id"),
        ID.named("session_id"),
        ID.named("source_session_id"),
        TEXT.named("page_name"),
        TEXT.named("page_url"),
        TEXT.named("referrer"),
        TEXT.named("campaign"),
        TEXT.named("channel"),
        ID.named("order_id"),
        TEXT.named("product_id"),
        TEXT.named("product_ids"),
        DECIMAL.named("quantity"),
        DECIMAL.named("unit_price"),
        DECIMAL.named("revenue"),
        DECIMAL.named("cost"),
        TEXT.named("currency"),
        TEXT.named("event_name"),
        TEXT.named("source"));
  }

  private static List<Column> sessions() {
    return ofAccount(
        ID.named("session_id"),
        ID.named("visitor_id"),
        ID.named("source_session_id"),
        INSTANT.named("start_time"),
        LOCAL_TIME.named("local_start_time"),
        INSTANT.named("end_time"),
        DOUBLE.named("duration_seconds"),
        DOUBLE.named("engaged_seconds"),
        LONG.named("events"),
        LONG.named("page_views"),
        BOOLEAN.named("is_bounce"),
        TEXT.named("entry_page"),
        TEXT.named("exit_page"),
        TEXT.named("campaign"),
        TEXT.named("channel"),
        LONG.named("orders"),
        DECIMAL.named("revenue"),
        TEXT.named("source"),
        TEXT.named("channel_group"),
        BOOLEAN.named("is_engaged"));
  }

  private static List<Column> conversions() {
    return ofAccount(
        ID.named("conversion_id"),
        ID.named("visitor_id"),
        ID.named("session_id"),
        INSTANT.named("event_time"),
        ID.named("order_id"),
        TEXT.named("goal"),
        DECIMAL.named("revenue"),
        TEXT.named("currency"),
        BOOLEAN.named("is_refund"),
        TEXT.named("trigger"),
        TEXT.named("trigger_campaign"),
        TEXT.named("no_trigger_reason"),
        BOOLEAN.named("is_amendment"),
        TEXT.named("campaign"),
        TEXT.named("channel"),
        TEXT.named("source"),
        TEXT.named("channel_group"));
  }

  private static List<Column> breakdown(String key, List<Measure> measures) {
    return ofAccount(
        Stream.concat(Stream.of(TEXT.named(key)), measures.stream().map(Measure::column))
            .toArray(Column[]::new));
  }

  private static List<Column> ofAccount(Column... columns) {
    return Lists.asList(TEXT.named("account"), BOOLEAN.named("is_open"), columns);
  }
}
