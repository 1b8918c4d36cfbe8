package dev.footfall.paths.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.TableColumns;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.export.internal.VisitorShuffle.Sink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.InputFile;
import dev.footfall.table.internal.Table;
import dev.footfall.tabular.internal.WantedColumn;
import dev.footfall.touch.internal.TouchSource;
import dev.footfall.touch.internal.Touches;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Sends the touches or conversions in some files of one table. A record is its visitor, its time,
 * whether it is a conversion, its row, and a body; so a visitor's come together and in order.
 */
record JourneyScan(Table table, Map<InputFile, LocalDate> files, JourneyRules rules)
    implements VisitorShuffle.Scan {
  private static final ImmutableMap<String, EventKind> KINDS =
      Maps.uniqueIndex(List.of(EventKind.values()), EventKind::label);

  /** The scans of a folder, whose touches are taken from {@code events} or {@code sessions}. */
  static List<JourneyScan> of(AnalyzedFolder folder, Table touches, JourneyRules rules)
      throws IOException {
    List<JourneyScan> scans = new ArrayList<>();
    for (Table table : List.of(touches, Table.CONVERSIONS)) {
      AnalyzedFolder.inTasks(folder.required(table))
          .forEach(
              files -> scans.add(new JourneyScan(table, Maps.toMap(files, folder::dayOf), rules)));
    }
    return scans;
  }

  @Override
  public void send(Sink out) throws IOException {
    for (Map.Entry<InputFile, LocalDate> file : files.entrySet()) {
      try (TableColumns columns = new TableColumns(file.getKey())) {
        Rows rows = new Rows(columns, file.getValue(), out);
        switch (table) {
          case EVENTS -> sendEvents(columns, rows);
          case SESSIONS -> sendSessions(columns, rows);
          case CONVERSIONS -> sendConversions(columns, rows);
          default -> throw new IllegalStateException(table + " says nothing of journeys");
        }
      }
    }
  }

  private void sendEvents(TableColumns columns, Rows rows) throws IOException {
    Touches touches = rules.policy().touches();
    int kind = columns.column("kind");
    int campaign = columns.column("campaign");
    int channel = columns.column("channel");
    int referrer = touches.referrers() ? columns.column("referrer") : channel;
    int url = touches.referrers() ? columns.column("page_url") : channel;
    int isPageView = columns.column("is_page_view");
    ParquetSource row = columns.row();
    while (rows.next()) {
      if (row.isNull(campaign) && row.isNull(channel) && row.isNull(referrer)) {
        continue;
      }
      EventKind what = KINDS.getOrDefault(row.text(kind), EventKind.OTHER);
      Event.Builder event =
          Event.atMicros(0)
              .kind(what)
              .alsoPageView(row.integer(isPageView) != 0)
              .mayBeCarried(what == EventKind.PING)
              .campaign(row.text(campaign))
              .channel(row.text(channel));
      if (touches.referrers()) {
        event.referrer(row.text(referrer)).pageUrl(row.text(url));
      }
      rows.sendTouch(touches.sourceOf(event.build()));
    }
  }

  private static void sendSessions(TableColumns columns, Rows rows) throws IOException {
    int campaign = columns.column("campaign");
    int channel = columns.column("channel");
    while (rows.next()) {
      rows.sendTouch(new TouchSource(columns.row().text(campaign), columns.row().text(channel)));
    }
  }

  private static void sendConversions(TableColumns columns, Rows rows) throws IOException {
    int isRefund = columns.column("is_refund");
    int revenue = columns.column("revenue");
    int currency = columns.column("currency");
    ParquetSource row = columns.row();
    while (rows.next()) {
      if (row.integer(isRefund) == 0) {
        Encoder record = rows.begin(true);
        record.writeLong(row.integer(revenue));
        record.writeString(row.text(currency));
        rows.send();
      }
    }
  }

  /** The wanted account's rows of a file. */
  private final class Rows {
    private final TableColumns columns;
    private final ParquetSource row;
    private final LocalDate day;
    private final Sink out;
    private final Encoder record = new Encoder();
    private final int account;
    private final int visitor;
    private final int time;
    private final int session;
    private long hash;

    Rows(TableColumns columns, LocalDate day, Sink out) {
      this.columns = columns;
      this.row = columns.row();
      this.day = day;
      this.out = out;
      this.account = columns.column("account");
      this.visitor = columns.column("visitor_id");
      this.time = columns.column(table == Table.SESSIONS ? "start_time" : "event_time");
      this.session =
          rules.policy().sameSession() ? columns.column("session_id") : WantedColumn.ABSENT;
    }

    boolean next() {
      while (columns.next()) {
        if (rules.account() == null || rules.account().equals(row.text(account))) {
          return true;
        }
      }
      return false;
    }

    void sendTouch(TouchSource source) throws IOException {
      if (!source.isNone() && !row.isNull(visitor)) {
        source.encode(begin(false));
        send();
      }
    }

    Encoder begin(boolean isConversion) {
      hash = VisitorRecords.begin(requireNonNull(row.text(account)), row.text(visitor), record);
      record.writeFixedLong(row.integer(time) ^ Long.MIN_VALUE);
      record.writeBoolean(isConversion);
      // At one time, only a row's place in its file shows the order of a visitor's touches.
      record.writeFixedLong(row.rowNumber());
      record.writeLong(day.toEpochDay());
      record.writeString(session == WantedColumn.ABSENT ? "" : row.text(session));
      return record;
    }

    void send() throws IOException {
      out.add(hash, record);
    }
  }
}
