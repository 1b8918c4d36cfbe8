package dev.footfall.forget.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.table.internal.TableLayout;
import dev.footfall.totals.internal.SummedDay;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.ChannelGroups;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Takes a share out of one day's published rows of a table of totals. */
final class TotalRows {
  static final ImmutableList<Table> TABLES =
      ImmutableList.of(
          Table.DAILY, Table.HOURLY, Table.CAMPAIGNS, Table.PRODUCT_STATS, Table.UNIQUES);

  // Each table starts with account and is_open; all but daily go on with the rest of their key.
  private static final int SUBKEY = 2;

  private final Table table;
  private final TableLayout<?> layout;
  private final int firstValue;
  private final Map<List<String>, CapturedRow> theirs;
  private final Map<List<String>, CapturedRow> others;

  TotalRows(Table table, ExtraColumns extra, Share share) {
    this.table = table;
    this.layout = TableLayout.of(table.define(extra, ChannelGroups.standard()));
    this.firstValue = table == Table.DAILY ? SUBKEY : SUBKEY + 1;
    this.theirs = rowsOf(share.theirs);
    this.others = rowsOf(share.others);
  }

  /** Writes a row as it is without the share, unless nothing is left of it. */
  void correct(StoredRow stored, Cells out) {
    CapturedRow row = new CapturedRow();
    stored.source().copyTo(row);
    CapturedRow share = theirs.get(keyOf(row));
    CapturedRow rest = others.get(keyOf(row));
    boolean remains = share == null;
    for (int column = firstValue; share != null && column < share.values.size(); column++) {
      if (table != Table.UNIQUES) {
        long left = row.integerAt(column) - share.integerAt(column);
        row.values.set(column, left);
        remains |= left != 0;
      } else if (rest != null) {
        row.values.set(column, rest.values.get(column));
        remains = true;
      }
    }
    if (remains) {
      row.copyTo(out);
    }
  }

  /** The rows that the table would have for these totals alone. */
  private Map<List<String>, CapturedRow> rowsOf(Totals totals) {
    List<CapturedRow> rows = new ArrayList<>();
    IntFunction<Cells> start =
        same -> {
          rows.add(new CapturedRow());
          return Iterables.getLast(rows);
        };
    totals
        .days()
        .forEach(
            (day, sums) ->
                layout.write(
                    new SummedDay(day.account(), day.day(), sums), /* open= */ false, start));
    return Maps.uniqueIndex(rows, this::keyOf);
  }

  private List<String> keyOf(CapturedRow row) {
    return List.of(row.textAt(0), table == Table.DAILY ? "" : row.textAt(SUBKEY));
  }
}
