package dev.footfall.visitors.internal;

import static dev.footfall.tabular.internal.WantedColumn.ABSENT;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.export.internal.VisitorShuffle.Sink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.Table;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sends what some files of one table say of their visitors.
 *
 * @param section the column of {@code events} that holds the site section
 */
record TableScan(
    Table table,
    Map<InputFile, LocalDate> files,
    @Nullable String section,
    @Nullable Purchase purchase,
    Per per)
    implements VisitorShuffle.Scan {

  @Override
  public void send(Sink out) throws IOException {
    for (Map.Entry<InputFile, LocalDate> file : files.entrySet()) {
      try (TableColumns columns = new TableColumns(file.getKey())) {
        Rows rows =
            new Rows(columns, per, table == Table.SESSIONS || table == Table.CONVERSIONS, out);
        switch (table) {
          case SESSIONS -> sendSessions(rows, file.getValue().getYear());
          case EVENTS -> sendSections(rows);
          case CONVERSIONS -> sendConversions(rows, columns.has("is_amendment"), file.getValue());
          case ITEMS -> sendLines(rows);
          default -> throw new IllegalStateException(table + " says nothing of visitors");
        }
      }
    }
  }

  private static void sendSessions(Rows rows, int year) throws IOException {
    int start = rows.column("start_time");
    int end = rows.column("end_time");
    int pageViews = rows.column("page_views");
    int orders = rows.column("orders");
    int revenue = rows.column("revenue");
    ParquetSource row = rows.source;
    while (rows.next()) {
      Encoder record = rows.begin(Fact.ACTIVITY);
      record.writeFixedLong(row.integer(start) ^ Long.MIN_VALUE);
      record.writeBoolean(false);
      record.writeLong(year);
      for (int column : new int[] {end, pageViews, orders, revenue}) {
        record.writeLong(row.integer(column));
      }
      rows.send();
    }
  }

  private void sendSections(Rows rows) throws IOException {
    int time = rows.column("event_time");
    int session = rows.column("session_id");
    int name = rows.column(requireNonNull(section));
    ParquetSource row = rows.source;
    while (rows.next()) {
      if (!row.isNull(name) && !row.isNull(session)) {
        Encoder record = rows.begin(Fact.ACTIVITY);
        record.writeFixedLong(row.integer(time) ^ Long.MIN_VALUE);
        record.writeBoolean(true);
        // Within a second, only a row's place in its file shows the order of a visitor's hits.
        record.writeFixedLong(row.rowNumber());
        record.writeString(row.text(name));
        rows.send();
      }
    }
  }

  private void sendConversions(Rows rows, boolean marksAmendments, LocalDate day)
      throws IOException {
    int id = rows.column("conversion_id");
    int isRefund = rows.column("is_refund");
    int goal = rows.column("goal");
    int session = rows.column("session_id");
    int revenue = rows.column("revenue");
    int isAmendment = marksAmendments ? rows.column("is_amendment") : isRefund;
    ParquetSource row = rows.source;
    while (rows.next()) {
      boolean refund = row.integer(isRefund) != 0;
      boolean isOrder = !refund && row.integer(isAmendment) == 0 && row.isNull(goal);
      if (row.isNull(session) && row.isNull(goal)) {
        Encoder record = rows.begin(Fact.SESSIONLESS);
        record.writeLong(day.getYear());
        record.writeLong(isOrder ? 1 : 0);
        record.writeLong(row.integer(revenue));
        rows.send();
      }
      if (purchase == null || !purchase.covers(day)) {
        continue;
      }
      boolean anyProduct = purchase.product() == null;
      if (anyProduct && isOrder) {
        rows.begin(Fact.ORDER);
        rows.send();
      } else if (!anyProduct && (refund || per == Per.PERSON)) {
        beginLine(rows, row.text(id), false).writeBoolean(refund);
        rows.send();
      }
    }
  }

  private void sendLines(Rows rows) throws IOException {
    int id = rows.column("conversion_id");
    int product = rows.column("product_id");
    int quantity = rows.column("quantity");
    int revenue = rows.column("revenue");
    String wanted = requireNonNull(requireNonNull(purchase).product());
    ParquetSource row = rows.source;
    while (rows.next()) {
      if (row.integer(quantity) >= 0
          && row.integer(revenue) >= 0
          && wanted.equals(row.text(product))) {
        beginLine(rows, row.text(id), true);
        rows.send();
      }
    }
  }

  @CanIgnoreReturnValue
  private static Encoder beginLine(Rows rows, @Nullable String conversionId, boolean isLine) {
    Encoder record = rows.begin(Fact.LINE);
    record.writeString(conversionId);
    record.writeBoolean(isLine);
    return record;
  }

  /** The rows of a file that may have a visitor or person, in the columns that were asked for. */
  private static final class Rows {
    final ParquetSource source;

    private final TableColumns columns;
    private final Sink out;
    private final Encoder record = new Encoder();
    private final int account;
    private final int visitor;
    private final Per per;
    private final int person;
    private long hash;

    Rows(TableColumns columns, Per per, boolean namesPeople, Sink out) {
      this.columns = columns;
      this.source = columns.row();
      this.out = out;
      this.account = column("account");
      this.visitor = column("visitor_id");
      this.per = per;
      this.person = per == Per.PERSON && namesPeople ? columns.personColumn() : ABSENT;
    }

    int column(String name) {
      return columns.column(name);
    }

    boolean next() {
      while (columns.next()) {
        if (per == Per.PERSON || !source.isNull(visitor)) {
          return true;
        }
      }
      return false;
    }

    @CanIgnoreReturnValue
    Encoder begin(Fact fact) {
      hash =
          VisitorRecords.begin(requireNonNull(source.text(account)), source.text(visitor), record);
      record.writeByte(fact.ordinal());
      return record;
    }

    void send() throws IOException {
      if (person != ABSENT) {
        record.writeString(source.text(person));
      }
      out.add(hash, record);
    }
  }
}
