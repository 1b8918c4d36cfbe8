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
import org.jspecify.annotations.Nullable;

/**
 * Sends the {@link Step}s in some files of one table, each after its visitor.
 *
 * @param givesTouches whether the folder's touches are taken from this table
 * @param givesLogins likewise
 */
record JourneyScan(
    Table table,
    Map<InputFile, LocalDate> files,
    JourneyRules rules,
    boolean givesTouches,
    boolean givesLogins)
    implements VisitorShuffle.Scan {
  private static final ImmutableMap<String, EventKind> KINDS =
      Maps.uniqueIndex(List.of(EventKind.values()), EventKind::label);

  /** The scans of a folder, whose touches are taken from a given table. */
  static List<JourneyScan> of(AnalyzedFolder folder, Table touches, JourneyRules rules)
      throws IOException {
    Table logins = rules.byPerson() ? JourneysJob.bestLoginsIn(folder) : null;
    List<JourneyScan> scans = new ArrayList<>();
    for (Table table : Table.values()) {
      if (table == touches || table == logins || table == Table.CONVERSIONS) {
        for (List<InputFile> files : AnalyzedFolder.inTasks(folder.required(table))) {
          scans.add(
              new JourneyScan(
                  table,
                  Maps.toMap(files, folder::dayOf),
                  rules,
                  table == touches,
                  table == logins));
        }
      }
    }
    return scans;
  }

  /** What brings those scans' steps to their people; null if journeys are by visitor. */
  static VisitorRecords.@Nullable Regrouping regrouping(Table touches, JourneyRules rules) {
    return rules.byPerson()
        ? (account, device, out) ->
            new DeviceSteps(account, device, rules, touches != Table.EVENTS, out)
        : null;
  }

  @Override
  public void send(Sink out) throws IOException {
    for (Map.Entry<InputFile, LocalDate> file : files.entrySet()) {
      try (TableColumns columns = new TableColumns(file.getKey())) {
        Rows rows = new Rows(columns, file.getValue(), out);
        if (table == Table.CONVERSIONS) {
          sendConversions(columns, rows);
        } else if (!givesTouches) {
          while (rows.next()) {
            rows.sendLogin();
          }
        } else if (table == Table.EVENTS) {
          sendEvents(columns, rows);
        } else {
          sendTouches(columns, rows);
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
      rows.sendLogin();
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
        if (!amends) {
          rows.sendLogin();
        }
        rows.send(
            amends ? Step.Kind.AMENDMENT : Step.Kind.CONVERSION,
            new Step.Content(
                TrafficSource.DIRECT, row.text(orderId), row.integer(revenue), row.text(currency)));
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
    private final int person;
    private final int kind;

    Rows(TableColumns columns, LocalDate day, Sink out) {
      this.columns = columns;
      this.row = columns.row();
      this.day = day;
      this.out = out;
      this.account = columns.column("account");
      this.visitor = columns.column("visitor_id");
      this.time = columns.column(table == Table.SESSIONS ? "start_time" : "event_time");
      this.kind = givesLogins && table == Table.EVENTS ? columns.column("kind") : ABSENT;
      boolean needsSession =
          kind != ABSENT || (rules.policy().sameSession() && table != Table.IDENTITIES);
      this.session = needsSession ? columns.column("session_id") : ABSENT;
      if (!rules.byPerson()) {
        this.person = ABSENT;
      } else {
        this.person = namesPeople() ? columns.personColumn() : columns.column("user_id");
      }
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
      if (!row.isNull(visitor) || user() != null) {
        send(Step.Kind.TOUCH, Step.Content.of(source));
      }
    }

    /**
     * Sends the row as a login, if it is one. A refund or amendment is in no session, and is none.
     */
    void sendLogin() throws IOException {
      if (givesLogins && !row.isNull(visitor) && user() != null && !isAfterSale()) {
        send(Step.Kind.LOGIN, Step.Content.NONE);
      }
    }

    private boolean isAfterSale() {
      return kind != ABSENT
          && row.isNull(session)
          && EventKind.CONVERSION.label().equals(row.text(kind));
    }

    /** A {@code person_id} that repeats the visitor names no user. */
    private @Nullable String user() {
      String id = person == ABSENT ? null : row.text(person);
      return id != null && namesPeople() && id.equals(row.text(visitor)) ? null : id;
    }

    private boolean namesPeople() {
      return table == Table.SESSIONS || table == Table.CONVERSIONS;
    }

    void send(Step.Kind what, Step.Content content) throws IOException {
      String device = row.text(visitor);
      String user = user();
      long hash = VisitorRecords.begin(requireNonNull(row.text(account)), device, record);
      new Step(
              what == Step.Kind.AMENDMENT ? Long.MIN_VALUE : row.integer(time),
              what,
              row.integer(time),
              device,
              row.rowNumber(),
              day,
              rules.policy().sameSession() && session != ABSENT ? row.text(session) : "",
              user == null && table == Table.CONVERSIONS ? device : user,
              /* isCredited= */ false,
              content)
          .encode(record);
      out.add(hash, record);
    }
  }
}
