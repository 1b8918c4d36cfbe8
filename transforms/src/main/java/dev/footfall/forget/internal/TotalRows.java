package dev.footfall.forget.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.table.internal.Table;
import dev.footfall.totals.internal.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Takes a share out of one day's published rows of a table of totals. */
final class TotalRows {
  static final ImmutableList<Table> TABLES =
      ImmutableList.of(Table.DAILY, Table.HOURLY, Table.UNIQUES);

  // Each table starts with account and is_open; then comes its hour or segment, if it has one.
  private static final int SUBKEY = 2;

  private final Table table;
  private final int firstValue;
  private final Map<List<String>, CapturedRow> theirs;
  private final Map<List<String>, CapturedRow> others;

  TotalRows(Table table, Share share) {
    this.table = table;
    this.firstValue = table == Table.DAILY ? SUBKEY : SUBKEY + 1;
    this.theirs = rowsOf(share.theirs);
    this.others = rowsOf(share.others);
  }

  /** Writes a row as it is without the share, unless nothing is left of it. */
  void correct(StoredRow row, Cells out) {
    ParquetSource source = row.source();
    CapturedRow published = new CapturedRow();
    source.copyTo(published);
    List<String> key = keyOf(published);
    CapturedRow share = theirs.get(key);
    if (share == null) {
      source.copyTo(out);
    } else if (table == Table.UNIQUES) {
      CapturedRow rest = others.get(key);
      if (rest != null) {
        startRow(row, out);
        out.bytes((byte[]) rest.values.get(firstValue));
        out.endRow();
      }
    } else if (source.integer(firstValue) > (long) share.values.get(firstValue)) {
      startRow(row, out);
      for (int column = firstValue; column < share.values.size(); column++) {
        out.integer(source.integer(column) - (long) share.values.get(column));
      }
      out.endRow();
    }
  }

  private void startRow(StoredRow row, Cells out) {
    out.text(row.text("account"));
    out.flag(row.flag("is_open"));
    if (table == Table.HOURLY) {
      out.integer(row.integer("hour"));
    } else if (table == Table.UNIQUES) {
      out.text(row.text("segment"));
    }
  }

  /** The rows that the table would have for these totals alone. */
  private Map<List<String>, CapturedRow> rowsOf(Totals totals) {
    List<CapturedRow> rows = new ArrayList<>();
    Function<Table, Cells> start =
        same -> {
          rows.add(new CapturedRow());
          return Iterables.getLast(rows);
        };
    totals.days().forEach((day, sums) -> sums.write(day.account(), false, Set.of(table), start));
    return Maps.uniqueIndex(rows, this::keyOf);
  }

  private List<String> keyOf(CapturedRow row) {
    return List.of(row.textAt(0), table == Table.DAILY ? "" : row.textAt(SUBKEY));
  }

  private static final class CapturedRow implements Cells {
    final List<Object> values = new ArrayList<>();

    String textAt(int column) {
      return values.get(column) instanceof byte[] text
          ? new String(text, UTF_8)
          : values.get(column).toString();
    }

    @Override
    public void missing() {
      values.add(0L);
    }

    @Override
    public void bytes(byte[] value) {
      values.add(value);
    }

    @Override
    public void integer(long value) {
      values.add(value);
    }

    @Override
    public void real(double value) {
      values.add(value);
    }

    @Override
    public void flag(boolean value) {
      values.add(value);
    }

    @Override
    public void endRow() {
      // It holds one row.
    }
  }
}
