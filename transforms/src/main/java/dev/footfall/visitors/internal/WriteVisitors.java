package dev.footfall.visitors.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.batch.internal.Buckets;
import dev.footfall.codec.Decoder;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.RecordKeys;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Writes a bucket's visitors, a row for each year.
 *
 * @param lastYear the last in which a visitor can be said to have lapsed
 */
record WriteVisitors(Export export, boolean buyersOnly, int lastYear) implements Buckets.Job {
  private static final List<Column> COLUMNS =
      ImmutableList.<Column>builder()
          .add(ColumnType.TEXT.named("account"))
          .add(ColumnType.ID.named("visitor_id"))
          .add(ColumnType.INT.named("year"))
          .addAll(YearOfVisits.columns(""))
          .addAll(YearOfVisits.columns("prev_"))
          .build();

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    String path = export.newPath();
    long visitors = 0;
    SortedMap<Integer, Long> active = new TreeMap<>();
    SortedMap<Integer, Long> lapsed = new TreeMap<>();
    try (ParquetSink sink = new ParquetSink(path, COLUMNS)) {
      boolean more = sorted.next();
      while (more && sorted.length() == 0) {
        more = sorted.next();
      }
      while (more) {
        Decoder first = sorted.decoder();
        first.skip(Long.BYTES);
        String account = first.readString();
        String visitorId = first.readString();
        byte[] key = Arrays.copyOfRange(sorted.array(), sorted.offset(), first.position());
        VisitorHistory history = new VisitorHistory();
        do {
          history.add(new Decoder(sorted.array(), sorted.offset() + key.length));
          more = sorted.next();
        } while (more && RecordKeys.startsWith(sorted, key));
        if (history.bought() || !buyersOnly) {
          visitors++;
          for (int year : yearsOf(history)) {
            write(account, visitorId, year, history, sink);
            (history.activeYears().contains(year) ? active : lapsed).merge(year, 1L, Long::sum);
          }
        }
      }
    }
    Export.Part part = new Export.Part(path, bucket, "", "parquet");
    return Json.write(new VisitorCounts(List.of(part), visitors, active, lapsed));
  }

  private Set<Integer> yearsOf(VisitorHistory history) {
    Set<Integer> years = new TreeSet<>(history.activeYears());
    for (int year : history.activeYears()) {
      if (year < lastYear) {
        years.add(year + 1);
      }
    }
    return years;
  }

  private static void write(
      String account, String visitorId, int year, VisitorHistory history, Cells row) {
    row.text(account);
    row.text(visitorId);
    row.integer(year);
    history.year(year).write(row);
    history.year(year - 1).write(row);
    row.endRow();
  }
}
