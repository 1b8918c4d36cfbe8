package dev.footfall.forget.internal;

import com.google.common.collect.ObjectArrays;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.KeyState;
import dev.footfall.stage.internal.Stage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableLayout;
import dev.footfall.touch.ChannelGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.lang3.mutable.MutableBoolean;

/** Stages copies of files without the forgotten visitors. Paths are within the output folder. */
final class Eraser {
  private static final TableLayout<?> REJECTS =
      TableLayout.of(Table.REJECTS.define(ExtraColumns.NONE, ChannelGroups.standard()));

  private final Staging staging;
  private final Forgotten forgotten;
  private final List<StagedFile> replacements = new ArrayList<>();
  private final Map<String, Long> erasedRows = new TreeMap<>();
  private final Set<Long> found = new HashSet<>();

  Eraser(Staging staging, Forgotten forgotten) {
    this.staging = staging;
    this.forgotten = forgotten;
  }

  /** Drops their rows from a file that has a {@code visitor_id}, and shows each to a consumer. */
  void dropRows(String path, Consumer<StoredRow> dropped) throws IOException {
    rewrite(
        path,
        "visitor_id",
        forgotten::hasVisitor,
        (row, copy) -> {
          count(path);
          found.add(Forgotten.hashOfVisitor(row.text("visitor_id")));
          dropped.accept(row);
        });
  }

  /** Blanks their rejects. The rows stay, so that they still match the manifests' counts. */
  void redactRejects(String path) throws IOException {
    rewrite(
        path,
        "raw",
        forgotten::isNamedIn,
        (row, copy) -> {
          count(path);
          Rejection whole =
              new Rejection(
                  row.text("source"),
                  row.integer("line"),
                  row.text("reason"),
                  row.text("detail"),
                  row.text("raw"));
          REJECTS.write(forgotten.redact(whole), /* open= */ false, day -> copy);
        });
  }

  /** Drops their states and held events from a state file, and what others' states hold of them. */
  void dropState(String path, List<Rule> rules) throws IOException {
    FoldKey stage = Stage.ofStateFile(path);
    String copy = staging.newPath();
    MutableBoolean changed = new MutableBoolean();
    try (RecordWriter out = StateFiles.create(staging.resolve(copy))) {
      KeptState.forEachKey(
          staging.resolve(path),
          (kept, state) -> {
            Visitor key = kept.key();
            if (stage == FoldKey.VISITOR
                ? forgotten.hasVisitor(key.id())
                : stage == FoldKey.PERSON && forgotten.hasUser(key.id())) {
              found.add(
                  stage == FoldKey.VISITOR
                      ? Forgotten.hashOfVisitor(key.key())
                      : Forgotten.hashOfUser(key.key()));
              changed.setTrue();
              return;
            }
            List<Event> events = kept.events().stream().filter(event -> !isTheirs(event)).toList();
            KeyState left =
                stage == FoldKey.VISITOR || state == null
                    ? state
                    : KeptState.erase(rules, key, state, forgotten);
            if (events.size() < kept.events().size()
                || (state != null && left != null && !Arrays.equals(left.rules(), state.rules()))) {
              changed.setTrue();
            }
            KeptState.write(stage, key, left, events, out);
          });
    }
    if (changed.isTrue()) {
      replacements.add(new StagedFile(copy, path, 0));
    }
  }

  private boolean isTheirs(Event event) {
    return forgotten.hasVisitor(event.visitorId()) || forgotten.hasUser(event.userId());
  }

  /** Shows some columns of the rows of the visitors who stay. */
  void readOthers(String path, Consumer<StoredRow> consumer, String... columns) throws IOException {
    try (ParquetSource source = new ParquetSource(staging.resolve(path))) {
      StoredRow row = new StoredRow(source);
      row.select(ObjectArrays.concat("visitor_id", columns));
      while (source.next()) {
        if (!forgotten.hasVisitor(row.nullableText("visitor_id"))) {
          consumer.accept(row);
        }
      }
    }
  }

  /**
   * Copies a file, unless no row needs a change, which takes only one column to tell.
   *
   * @param change writes what stands in place of a row whose column passes the test, if anything
   */
  void rewrite(
      String path, String column, Predicate<String> test, BiConsumer<StoredRow, Cells> change)
      throws IOException {
    Predicate<StoredRow> needsChange =
        row -> {
          String value = row.nullableText(column);
          return value != null && test.test(value);
        };
    if (!anyRow(path, column, needsChange)) {
      return;
    }
    String staged = staging.newPath();
    try (ParquetSource source = new ParquetSource(staging.resolve(path));
        ParquetSink copy = new ParquetSink(staging.resolve(staged), source.columns())) {
      StoredRow row = new StoredRow(source);
      while (source.next()) {
        if (needsChange.test(row)) {
          change.accept(row, copy);
        } else {
          source.copyTo(copy);
        }
      }
      replacements.add(new StagedFile(staged, path, copy.rows()));
    }
  }

  private boolean anyRow(String path, String column, Predicate<StoredRow> test) throws IOException {
    try (ParquetSource source = new ParquetSource(staging.resolve(path))) {
      StoredRow row = new StoredRow(source);
      row.select(column);
      while (row.has(column) && source.next()) {
        if (test.test(row)) {
          return true;
        }
      }
      return false;
    }
  }

  private void count(String path) {
    erasedRows.merge(path.substring(0, path.indexOf('/')), 1L, Long::sum);
  }

  ErasureReport report(List<Share.Stored> shares, boolean totalsAreStale) {
    return new ErasureReport(replacements, erasedRows, found, shares, totalsAreStale);
  }
}
