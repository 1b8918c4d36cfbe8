package dev.footfall.serving.internal.publish;

import com.google.common.collect.Multiset;
import dev.footfall.serving.internal.files.Key;
import dev.footfall.serving.internal.files.TableReader;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Loads one day of a served table, or all of one that has no days. */
record TableLoad(ServedTable table, long day, List<InputFile> files) implements Load {
  @Override
  public String part() {
    return Layout.part(table, day);
  }

  @Override
  public void writeTo(CellWriter cells) throws IOException {
    switch (table) {
      case UNIQUES -> writeSketches(cells);
      case PRODUCT_STATS -> cells.products(TableReader.totals(files));
      case PRODUCTS -> cells.products(TableReader.catalogue(files));
      case RECOMMENDATIONS -> cells.products(TableReader.neighbours(files));
    }
  }

  /** A segment is written at its last row, so a day's sketches are never all in memory. */
  private void writeSketches(CellWriter cells) throws IOException {
    Multiset<Key> rowsLeft = TableReader.segments(files);
    Map<Key, SetUnion> unions = new HashMap<>();
    TableReader.sketches(
        files,
        any -> true,
        (segment, set) -> {
          SetUnion union = unions.computeIfAbsent(segment, absent -> new SetUnion());
          union.add(set);
          if (rowsLeft.remove(segment, 1) == 1) {
            unions.remove(segment);
            cells.sketch(segment, day, union.result());
          }
        });
  }
}
