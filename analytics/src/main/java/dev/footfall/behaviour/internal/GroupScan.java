package dev.footfall.behaviour.internal;

import com.google.common.collect.Lists;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.EventKind;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.parquet.internal.ColumnValues;
import dev.footfall.trail.internal.Moment;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sends the runs of one row group. A record is its key, its first time and row, and its trail. */
final class GroupScan {
  private final Selection selection;
  private final int[] matches;
  private final int day;
  private final long firstRow;
  private final VisitorShuffle.Sink out;
  private final ColumnValues accounts;
  private final ColumnValues keys;
  private final ColumnValues times;
  private final ColumnValues kinds;
  private final ColumnValues revenues;
  private final ColumnValues orders;
  private final Texts users;
  private final Texts labels;
  private final @Nullable String[] wantedAccounts;
  private final int[] ranks;
  private final List<Moment> trail = new ArrayList<>();
  private final Encoder record = new Encoder();

  GroupScan(
      Selection selection,
      GroupColumns group,
      int[] matches,
      int day,
      long firstRow,
      VisitorShuffle.Sink out) {
    this.selection = selection;
    this.matches = matches;
    this.day = day;
    this.firstRow = firstRow;
    this.out = out;
    String by = selection.audience().by();
    ColumnValues none = ColumnValues.empty(group.rows());
    accounts = group.get("account");
    keys = group.get(keyOf(selection));
    times = group.get("event_time");
    kinds = group.get("kind");
    revenues = group.get("revenue");
    orders = group.get("order_id");
    users = new Texts(selection.followsPeople() ? group.get("user_id") : none);
    labels = new Texts(by == null ? none : group.get(by));
    wantedAccounts = group.accountsOf(selection.audience());
    ranks = new int[kinds.codes()];
    Arrays.setAll(ranks, code -> rankOf(kinds.textOf(code)));
  }

  /** The columns that it reads besides those of the conditions. */
  static List<String> columnsOf(Selection selection, boolean isTested) {
    List<String> columns = Lists.newArrayList("account", keyOf(selection), "event_time");
    if (selection.followsPeople()) {
      columns.addAll(List.of("user_id", "revenue"));
    }
    if (isTested) {
      columns.addAll(List.of("kind", "order_id"));
    }
    if (isTested && selection.audience().by() != null) {
      columns.add(selection.audience().by());
    }
    return columns;
  }

  private static String keyOf(Selection selection) {
    return selection.audience().per() == Unit.SESSION ? "session_id" : "visitor_id";
  }

  private static int rankOf(@Nullable String label) {
    return Moment.rankOf(
        Arrays.stream(EventKind.values())
            .filter(kind -> kind.label().equals(label))
            .findFirst()
            .orElse(EventKind.CONVERSION));
  }

  void send() throws IOException {
    int start = 0;
    for (int row = 1; row <= matches.length; row++) {
      if (row == matches.length || !isSameRun(row - 1, row)) {
        sendRun(start, row);
        start = row;
      }
    }
  }

  /** Rows with no visitor are a run by their user. */
  private boolean isSameRun(int row, int next) {
    return keys.codeAt(row) == keys.codeAt(next)
        && accounts.codeAt(row) == accounts.codeAt(next)
        && (keys.codeAt(row) != ColumnValues.NULL || userAt(row) == userAt(next));
  }

  private void sendRun(int start, int end) throws IOException {
    String account = wantedAccounts[accounts.codeAt(start)];
    boolean hasKey = keys.codeAt(start) != ColumnValues.NULL;
    if (account == null || (!hasKey && userAt(start) == ColumnValues.NULL)) {
      return;
    }
    trail.clear();
    for (int row = start; row < end; row++) {
      long time = times.numberAt(row);
      int user = userAt(row);
      boolean isWanted =
          matches[row] != 0 || user != ColumnValues.NULL || time >= selection.allFrom();
      if (isWanted && !(row > start && row < end - 1 && addsNothing(row))) {
        String label = matches[row] == 0 ? null : labels.of(labels.column.codeAt(row));
        trail.add(
            new Moment(
                time,
                day,
                matches[row],
                ranks[kinds.codeAt(row)],
                orderAt(row),
                users.of(user),
                label));
      }
    }
    if (!trail.isEmpty()) {
      String key = hasKey ? keys.textOf(keys.codeAt(start)) : users.of(userAt(start));
      long hash = VisitorRecords.begin(account, key, record);
      if (!hasKey) {
        // Another hash keeps a user's own rows apart from a device that has the same id.
        hash = ~hash;
        record.setFixedLong(0, hash);
      }
      record.writeFixedLong(trail.get(0).time() ^ Long.MIN_VALUE);
      record.writeFixedLong(firstRow + start);
      record.writeBoolean(hasKey);
      Moment.encode(trail, record);
      out.add(hash, record);
    }
  }

  /** The code of the row's user. One who gives money back on a device may be a clerk. */
  private int userAt(int row) {
    int code = users.column.codeAt(row);
    boolean mayBeClerk =
        code != ColumnValues.NULL
            && revenues.numberAt(row) < 0
            && keys.codeAt(row) != ColumnValues.NULL;
    return mayBeClerk ? ColumnValues.NULL : code;
  }

  private long orderAt(int row) {
    String id = orders.textOf(orders.codeAt(row));
    return id != null && EventKind.CONVERSION.label().equals(kinds.textOf(kinds.codeAt(row)))
        ? Hashes.of(id)
        : 0;
  }

  /** Whether the rows on both sides say all that this one does. */
  private boolean addsNothing(int row) {
    return userAt(row - 1) == userAt(row)
        && userAt(row + 1) == userAt(row)
        && (matches[row] == 0
            || (selection.ignoresRepeats() && repeats(row - 1, row) && repeats(row + 1, row)));
  }

  private boolean repeats(int other, int row) {
    return matches[other] == matches[row]
        && orders.codeAt(other) == orders.codeAt(row)
        && labels.column.codeAt(other) == labels.column.codeAt(row);
  }

  /** A column's texts, each made once. */
  private static final class Texts {
    private final ColumnValues column;
    private final @Nullable String[] made;

    Texts(ColumnValues column) {
      this.column = column;
      this.made = new String[column.codes()];
    }

    @Nullable String of(int code) {
      if (made[code] == null) {
        made[code] = column.textOf(code);
      }
      return made[code];
    }
  }
}
