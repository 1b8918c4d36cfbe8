package dev.footfall.stage.internal;

import dev.footfall.event.Rejection;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.table.TableDefinition;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Folds one bucket of a stage, and stages its rows and its state. Both drivers use it. */
public final class BucketFold implements Closeable {
  private static final Horizons NEVER = Horizons.at(Fold.END);

  private final Stage stage;
  private final TableWriter tables;

  /** Notes come first and may be of any day, and must not use up the other tables' writers. */
  private final TableWriter notes;

  private final KeptRecords kept;
  private final Results results;
  private final StageWriter next;
  private final Map<String, Long> visitors = new HashMap<>();

  /**
   * What it staged.
   *
   * @param state null if nothing was left to keep
   * @param visitors for each account, how many had a site event
   */
  public record Staged(
      List<StagedFile> tables, @Nullable StagedFile state, Map<String, Long> visitors) {}

  /** The names of its tables' files hold {@code part}, which no other fold in the run may share. */
  public BucketFold(
      AnalysisPlan plan, Stage stage, int bucket, Staging staging, String part, StageWriter next) {
    this.stage = stage;
    List<TableDefinition> definitions = plan.tables().definitions();
    this.tables = new TableWriter(staging, part, definitions);
    this.notes = new TableWriter(staging, part, definitions);
    this.kept = new KeptRecords(staging, stage.partName(bucket));
    this.results = new Results(stage.key(), plan.summarizer(), tables, next);
    this.next = next;
  }

  public Results results() {
    return results;
  }

  public void reject(Rejection rejection) {
    notes.write(TableDefinition.REJECTIONS, rejection, /* open= */ false);
  }

  /** Writes the row in a note of the section {@link Records#REJECTION}. */
  public void writeNote(RecordCursor note) {
    RowNotes.write(note, notes);
  }

  /**
   * Ends a run: folds every key from the cursor's record on, and keeps what is past the horizons.
   */
  public void foldToEnd(RecordCursor sorted, Horizons horizons) throws IOException {
    for (boolean more = true; more; ) {
      KeyFold fold = new KeyFold(sorted, stage, horizons, results, kept);
      more = fold.addAll(sorted);
      fold.finish();
      if (stage.key() == FoldKey.VISITOR && fold.wasOnSite()) {
        visitors.merge(fold.key().account(), 1L, Long::sum);
      }
    }
  }

  /** Starts on the cursor's key in the middle of a run, where every event given is final. */
  public KeyFold begin(RecordCursor sorted) {
    return new KeyFold(sorted, stage, NEVER, results, kept);
  }

  /** How many keys' states it has kept. */
  public long keptKeys() {
    return kept.keys;
  }

  /** The size of those states, and of the events that it has kept. */
  public long keptBytes() {
    return kept.bytes;
  }

  /** Completes the files, and sends the next stage what is left for it. */
  public Staged finish() throws IOException {
    next.flush();
    List<StagedFile> files = new ArrayList<>(notes.finish());
    files.addAll(tables.finish());
    return new Staged(files, kept.finish(), visitors);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(notes, tables, kept);
  }
}
