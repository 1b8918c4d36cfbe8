package dev.footfall.forget.internal;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.footfall.event.internal.Decimals;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The current row of a table's file, by column name. */
record StoredRow(ParquetSource source) {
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
  void select(String... columns) {
    source.select(Arrays.stream(columns).filter(this::has).mapToInt(this::position).toArray());
  }

  private int position(String column) {
    int position = source.names().indexOf(column);
    checkState(position >= 0, "no column %s among %s", column, source.names());
    return position;
  }
}
