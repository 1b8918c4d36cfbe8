package dev.footfall.visitors.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one visitor did in the sessions that began in one year. */
final class YearOfVisits {
  private long firstSeen = Long.MAX_VALUE;
  private long lastSeen = Long.MIN_VALUE;
  private long sessions;
  private long pageViews;
  private long micros;
  private long orders;
  private BigDecimal revenue = Decimals.ZERO;
  private @Nullable String firstSection;
  private @Nullable String latestSection;

  /** The columns that {@link #write} fills. */
  static List<Column> columns(String prefix) {
    return List.of(
        ColumnType.INSTANT.named(prefix + "first_seen"),
        ColumnType.INSTANT.named(prefix + "last_seen"),
        ColumnType.LONG.named(prefix + "sessions"),
        ColumnType.LONG.named(prefix + "page_views"),
        ColumnType.DOUBLE.named(prefix + "duration_seconds"),
        ColumnType.LONG.named(prefix + "orders"),
        ColumnType.DECIMAL.named(prefix + "revenue"),
        ColumnType.TEXT.named(prefix + "first_section"),
        ColumnType.TEXT.named(prefix + "latest_section"));
  }

  /** Adds a session whose end, page views, orders and revenue come next in the record. */
  void addSession(long start, Decoder record) {
    long end = record.readLong();
    firstSeen = Math.min(firstSeen, start);
    lastSeen = Math.max(lastSeen, end);
    sessions++;
    micros += end - start;
    pageViews += record.readLong();
    addSales(record);
  }

  /** Adds the orders and revenue that come next in the record. */
  void addSales(Decoder record) {
    orders += record.readLong();
    revenue = revenue.add(BigDecimal.valueOf(record.readLong(), Decimals.SCALE));
  }

  boolean hasSession() {
    return sessions > 0;
  }

  /** Takes sections in the order in which they were seen. */
  void addSection(String section) {
    firstSection = requireNonNullElse(firstSection, section);
    latestSection = section;
  }

  void write(Cells row) {
    if (sessions == 0) {
      row.missing();
      row.missing();
    } else {
      row.integer(firstSeen);
      row.integer(lastSeen);
    }
    row.integer(sessions);
    row.integer(pageViews);
    row.real((double) micros / Micros.SECOND);
    row.integer(orders);
    row.decimal(revenue);
    row.text(firstSection);
    row.text(latestSection);
  }
}
