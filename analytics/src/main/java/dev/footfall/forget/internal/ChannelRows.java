package dev.footfall.forget.internal;

import com.google.common.collect.ListMultimap;
import dev.footfall.schema.internal.Table;
import dev.footfall.spend.internal.Spend;
import dev.footfall.table.internal.TableLayout;
import dev.footfall.totals.internal.DayTotals;
import dev.footfall.totals.internal.SummedDay;
import dev.footfall.totals.internal.TotalTables;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.ChannelGroups;
import dev.footfall.touch.Tags;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/**
 * Works a day's channels out again from the rows that stay. Taking the erased rows away would not
 * do, as a campaign's cost is spread by its sessions.
 */
final class ChannelRows {
  private ChannelRows() {}

  static void rewrite(
      Eraser eraser,
      int day,
      ListMultimap<Table, String> files,
      Set<String> accounts,
      Spend spend,
      ChannelGroups groups)
      throws IOException {
    Totals others = Totals.forMerging();
    Function<StoredRow, DayTotals> totalsOf =
        row -> others.day(new Totals.AccountDay(row.text("account"), day));
    for (String path : files.get(Table.SESSIONS)) {
      eraser.readOthers(
          path,
          row -> totalsOf.apply(row).channels().addSession(row.trafficSource()),
          "account",
          "campaign",
          "channel",
          "source",
          "channel_group");
    }
    for (String path : files.get(Table.CONVERSIONS)) {
      eraser.readOthers(
          path,
          row -> {
            boolean isOrder =
                row.nullableText("goal") == null && !row.flag("is_refund") && !row.isAmendment();
            totalsOf
                .apply(row)
                .channels()
                .add(row.trafficSource(), isOrder, row.decimal("revenue"));
          },
          "account",
          "campaign",
          "channel",
          "source",
          "channel_group",
          "goal",
          "is_refund",
          "is_amendment",
          "revenue");
    }
    for (String path : files.get(Table.EVENTS)) {
      eraser.readOthers(
          path,
          row -> {
            if (row.integer("cost") != 0) {
              totalsOf.apply(row).channels().addCost(tagsOf(row), row.decimal("cost"));
            }
          },
          "account",
          "campaign",
          "channel",
          "source",
          "cost");
    }
    Set<String> written = new HashSet<>();
    for (String path : files.get(Table.CHANNELS)) {
      eraser.rewrite(
          path,
          "account",
          accounts::contains,
          (row, copy) -> {
            String account = row.text("account");
            if (written.add(account)) {
              DayTotals totals = totalsOf.apply(row);
              totals.addSpend(spend.on(new Totals.AccountDay(account, day)));
              TableLayout.of(TotalTables.channels(groups))
                  .write(new SummedDay(account, day, totals), row.flag("is_open"), same -> copy);
            }
          });
    }
  }

  private static Tags tagsOf(StoredRow event) {
    return new Tags(
        event.nullableText("campaign"), event.nullableText("channel"), event.laterText("source"));
  }
}
