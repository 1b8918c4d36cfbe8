package dev.footfall.benchmarks;

import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.table.internal.TableLayout;
import dev.footfall.totals.internal.TotalTables;
import dev.footfall.uniques.internal.SketchBuilder;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Events that Java and SQL can both work out from their numbers, and their uniques table. */
public final class SketchedEvents {
  static final int DAYS = 30;

  /** A fifth as many visitors as events are on the site, and half of those also see ads. */
  static final String SQL =
      """
      CREATE TABLE events AS
      SELECT DATE '2026-03-01' + (i %% 30)::INT AS date,
        ['site', 'impression'][i // 30 %% 2 + 1]::ENUM('site', 'impression') AS kind,
        'v' || (i * 2654435761 %% 4294967291 %% (%1$d // 5) + i // 30 %% 2 * (%1$d // 10)) AS visitor_id
      FROM range(%1$d) AS numbers(i)
      """;

  private SketchedEvents() {}

  /**
   * Takes the number of events, and a folder in which each size of sketch gets an output folder.
   */
  public static void main(String[] args) throws IOException {
    long events = Long.parseLong(args[0]);
    for (SketchSize size : SketchSize.values()) {
      for (int day = 0; day < DAYS; day++) {
        List<SketchBuilder> kinds = List.of(new SketchBuilder(size), new SketchBuilder(size));
        for (long i = day; i < events; i += DAYS) {
          int kind = (int) (i / DAYS % 2);
          kinds
              .get(kind)
              .add("v" + (i * 2654435761L % 4294967291L % (events / 5) + kind * (events / 10)));
        }
        write(
            "%s/%s/uniques/date=%s/run-000001-totals.parquet"
                .formatted(
                    args[1], size.name().toLowerCase(Locale.ROOT), LocalDate.of(2026, 3, day + 1)),
            kinds);
      }
    }
  }

  private static void write(String path, List<SketchBuilder> kinds) throws IOException {
    List<Column> columns = TableLayout.of(TotalTables.uniques()).columns();
    try (ParquetSink out = new ParquetSink(path, columns)) {
      for (int kind = 0; kind < kinds.size(); kind++) {
        out.text("shop");
        out.flag(false);
        out.text(kind == 0 ? "site" : "impression");
        out.bytes(kinds.get(kind).toBytes());
        Optional.ofNullable(kinds.get(kind).thetaBytes()).ifPresentOrElse(out::bytes, out::missing);
        out.endRow();
      }
    }
  }
}
