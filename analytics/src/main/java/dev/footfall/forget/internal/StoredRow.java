package dev.footfall.forget.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Decimals;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The current row of a table's file, by column name. */
record StoredRow(ParquetSource source) {
  /** What {@link #owner} reads, and the ids by which a row is known. */
  static final ImmutableList<String> ID_COLUMNS =
      ImmutableList.of(
          "account",
          "visitor_id",
          "user_id",
          "person_id",
          "kind",
          "revenue",
          "session_id",
          "order_id",
          "conversion_id",
          "event_time");

  /** A text that every row has. */
  String text(String column) {
    return requireNonNull(nullableText(column), column);
  }

  @Nullable String nullableText(String column) {
    return source.text(position(column));
  }

  /** A text in a column that files of version 1 lack. */
  @Nullable String laterText(String column) {
    return has(column) ? nullableText(column) : null;
  }

  boolean has(String column) {
    return source.names().contains(column);
  }

  /** Where a session, conversion or credit came from. Version 1 knew no sources or groups. */
  TrafficSource trafficSource() {
    return laterText("channel_group") != null
        ? new TrafficSource(
            nullableText("campaign"),
            nullableText("channel"),
            laterText("source"),
            text("channel_group"))
        : ChannelGroups.standard()
            .classify(new Tags(laterText("campaign"), laterText("channel"), null));
  }

  /**
   * The user whose row of a built-in table this is. A refund's event may be signed by a clerk, and
   * so is nobody's; a {@code person_id} that repeats the visitor names no user.
   */
  @Nullable String owner() {
    String visitor = laterText("visitor_id");
    String person = laterText("person_id");
    if (!isEvent() && person != null) {
      return person.equals(visitor) ? null : person;
    }
    boolean isAfterSale =
        isEvent()
            && text("kind").equals(EventKind.CONVERSION.label())
            && (visitor == null ? integer("revenue") < 0 : nullableText("session_id") == null);
    return isAfterSale ? null : laterText("user_id");
  }

  private boolean isEvent() {
    return has("event_id") && has("is_page_view");
  }

  boolean isAmendment() {
    return has("is_amendment") && flag("is_amendment");
  }

  /** A count, or a time in microseconds. */
  long integer(String column) {
    return source.integer(position(column));
  }

  boolean flag(String column) {
    return integer(column) != 0;
  }

  double real(String column) {
    return source.real(position(column));
  }

  /** A decimal; zero if it is missing. */
  BigDecimal decimal(String column) {
    return BigDecimal.valueOf(integer(column), Decimals.SCALE);
  }

  /** The decimals in the last columns, which is where metrics are. */
  List<@Nullable BigDecimal> lastDecimals(int count) {
    List<String> names = source.names();
    List<@Nullable BigDecimal> values = new ArrayList<>();
    names.subList(names.size() - count, names.size()).forEach(name -> values.add(decimal(name)));
    return values;
  }

  /** Reads only those of these columns that it has. Call it before the first row. */
  void select(List<String> columns) {
    source.select(columns.stream().filter(this::has).mapToInt(this::position).toArray());
  }

  /** Shows some columns of each row of a file. */
  static void forEach(String path, List<String> columns, Consumer<StoredRow> consumer)
      throws IOException {
    try (ParquetSource source = new ParquetSource(path)) {
      StoredRow row = new StoredRow(source);
      row.select(columns);
      while (source.next()) {
        consumer.accept(row);
      }
    }
  }

  private int position(String column) {
    int position = source.names().indexOf(column);
    checkState(position >= 0, "no column %s among %s", column, source.names());
    return position;
  }
}
