package dev.footfall.paths.internal;

import static dev.footfall.tabular.internal.WantedColumn.ABSENT;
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
import dev.footfall.schema.internal.Table;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TouchRules;
import dev.footfall.touch.TrafficSource;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Sends the touches or conversions in some files of one table. A record is its visitor, its time,
 * its kind, its row, and a body; so a visitor's come together and in order.
 */
record JourneyScan(Table table, Map<InputFile, LocalDate> files, JourneyRules rules)
    implements VisitorShuffle.Scan {
  private static final ImmutableMap<String, EventKind> KINDS =
      Maps.uniqueIndex(List.of(EventKind.values()), EventKind::label);

  /** What a record is. Amendments are given the earliest time, to be known before their orders. */
  enum Kind {
    AMENDMENT,
    TOUCH,
    CONVERSION
  }

  /** The scans of a folder, whose touches are taken from a given table. */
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
          case TOUCHES, SESSIONS -> sendTouches(columns, rows);
          case CONVERSIONS -> sendConversions(columns, rows);
          default -> throw new IllegalStateException(table + " says nothing of journeys");
        }
      }
    }
  }

  private void sendEvents(TableColumns columns, Rows rows) throws IOException {
    TouchRules touches = rules.policy().touches();
    int kind = columns.column("kind");
    int referrer = columns.column("referrer");
    int url = columns.column("page_url");
    int isPageView = columns.column("is_page_view");
    Supplier<Tags> tags = tagsIn(columns);
    ParquetSource row = columns.row();
    while (rows.next()) {
      EventKind what = KINDS.getOrDefault(row.text(kind), EventKind.OTHER);
      Tags own = tags.get();
      Event event =
          Event.atMicros(0)
              .kind(what)
              .alsoPageView(row.integer(isPageView) != 0)
              .mayBeCarried(what == EventKind.PING)
              .campaign(own.campaign())
              .channel(own.channel())
              .source(own.source())
              .referrer(row.text(referrer))
              .pageUrl(row.text(url))
              .build();
      rows.sendTouch(touches.tagsOf(event, /* wasOnSite= */ false));
    }
  }

  private static void sendTouches(TableColumns columns, Rows rows) throws IOException {
    Supplier<Tags> tags = tagsIn(columns);
    int group = columns.has("channel_group") ? columns.column("channel_group") : ABSENT;
    while (rows.next()) {
      Tags own = tags.get();
      if (group == ABSENT || own.isNone()) {
        rows.sendTouch(own);
      } else {
        String name = requireNonNull(columns.row().text(group));
        rows.sendTouch(new TrafficSource(own.campaign(), own.channel(), own.source(), name));
      }
    }
  }

  /** Files of version 1 have no source. */
  private static Supplier<Tags> tagsIn(TableColumns columns) {
    ParquetSource row = columns.row();
    int campaign = columns.column("campaign");
    int channel = columns.column("channel");
    int source = columns.has("source") ? columns.column("source") : ABSENT;
    return () ->
        new Tags(row.text(campaign), row.text(channel), source == ABSENT ? null : row.text(source));
  }

  private static void sendConversions(TableColumns columns, Rows rows) throws IOException {
    int isRefund = columns.column("is_refund");
    int isAmendment = columns.has("is_amendment") ? columns.column("is_amendment") : ABSENT;
    int orderId = columns.column("order_id");
    int revenue = columns.column("revenue");
    int currency = columns.column("currency");
    ParquetSource row = columns.row();
    while (rows.next()) {
      boolean amends = isAmendment != ABSENT && row.integer(isAmendment) != 0;
      if (amends || row.integer(isRefund) == 0) {
        Encoder record = rows.begin(amends ? Kind.AMENDMENT : Kind.CONVERSION);
        record.writeString(row.text(orderId));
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
      this.session = rules.policy().sameSession() ? columns.column("session_id") : ABSENT;
    }

    boolean next() {
      while (columns.next()) {
        if (rules.account() == null || rules.account().equals(row.text(account))) {
          return true;
        }
      }
      return false;
    }

    void sendTouch(Tags tags) throws IOException {
      if (!tags.isNone()) {
        sendTouch(rules.policy().touches().groups().classify(tags));
      }
    }

    void sendTouch(TrafficSource source) throws IOException {
      if (!row.isNull(visitor)) {
        source.encode(begin(Kind.TOUCH));
        send();
      }
    }

    Encoder begin(Kind kind) {
      hash = VisitorRecords.begin(requireNonNull(row.text(account)), row.text(visitor), record);
      record.writeFixedLong(kind == Kind.AMENDMENT ? 0 : row.integer(time) ^ Long.MIN_VALUE);
      record.writeByte(kind.ordinal());
      // At one time, only a row's place in its file shows the order of a visitor's touches.
      record.writeFixedLong(row.rowNumber());
      record.writeLong(day.toEpochDay());
      record.writeString(session == ABSENT ? "" : row.text(session));
      return record;
    }

    void send() throws IOException {
      out.add(hash, record);
    }
  }
}
