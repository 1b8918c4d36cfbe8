package dev.footfall.visitors.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bucket's visitors, a row for each year.
 *
 * @param lastYear the last in which a visitor can be said to have lapsed
 */
record WriteVisitors(Export export, Per per, boolean buyersOnly, int lastYear)
    implements Buckets.Job {
  private List<Column> columns() {
    ImmutableList.Builder<Column> columns =
        ImmutableList.<Column>builder()
            .add(ColumnType.TEXT.named("account"))
            .add(ColumnType.ID.named(per == Per.PERSON ? "person_id" : "visitor_id"))
            .add(ColumnType.INT.named("year"))
            .addAll(YearOfVisits.columns(""))
            .addAll(YearOfVisits.columns("prev_"));
    if (per == Per.PERSON) {
      // By these, forget finds the people whose figures hold an erased visitor's.
      columns.add(ColumnType.ID.named("visitor_ids"));
    }
    return columns.build();
  }

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    String path = export.newPath();
    try (ParquetSink sink = new ParquetSink(path, columns())) {
      Output out = new Output(sink);
      VisitorRecords.fold(
          sorted, (account, id) -> new VisitorHistory(history -> out.add(account, id, history)));
      Export.Part part = new Export.Part(path, bucket, "", "parquet");
      return Json.write(new VisitorCounts(List.of(part), out.visitors, out.active, out.lapsed));
    }
  }

  private Set<Integer> yearsOf(VisitorHistory history) {
    Set<Integer> years = new TreeSet<>(history.years());
    for (int year : history.years()) {
      if (year < lastYear) {
        years.add(year + 1);
      }
    }
    return years;
  }

  /** The rows of one file, and how many there are of each kind. */
  private final class Output {
    final SortedMap<Integer, Long> active = new TreeMap<>();
    final SortedMap<Integer, Long> lapsed = new TreeMap<>();
    long visitors;
    private final Cells row;

    Output(Cells row) {
      this.row = row;
    }

    void add(String account, @Nullable String visitorId, VisitorHistory history) {
      if (buyersOnly && !history.bought()) {
        return;
      }
      visitors++;
      for (int year : yearsOf(history)) {
        row.text(account);
        row.text(visitorId);
        row.integer(year);
        history.year(year).write(row);
        history.year(year - 1).write(row);
        if (per == Per.PERSON) {
          row.text(Json.write(history.devices()));
        }
        row.endRow();
        if (history.year(year).hasSession()) {
          active.merge(year, 1L, Long::sum);
        } else if (history.year(year - 1).hasSession()) {
          lapsed.merge(year, 1L, Long::sum);
        }
      }
    }
  }
}
