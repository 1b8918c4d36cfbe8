package dev.footfall.paths.internal;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.ScratchReports;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.sort.internal.RecordCursor;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** The Beam job that finds a folder's journeys, and adds them up by path. */
public final class JourneysJob implements Closeable {
  private final AnalyzedFolder folder;
  private final JourneyRules rules;
  private final Table touches;
  private final ScratchReports scratch;
  private final VisitorShuffle shuffle;

  /**
   * Lists the folder's files. Nothing is written there.
   *
   * @param touches {@code touches}, {@code events} or {@code sessions}
   */
  public JourneysJob(
      AnalyzedFolder folder, Table touches, JourneyRules rules, PipelineOptions options)
      throws IOException {
    this.folder = folder;
    this.rules = rules;
    this.touches = touches;

    this.scratch = new ScratchReports(options);
    this.shuffle =
        new VisitorShuffle(JourneyScan.of(folder, touches, rules), scratch.path(), options);
  }

  /** The table that says most of a folder's touches. */
  public static Table bestTouchesIn(AnalyzedFolder folder) throws IOException {
    return firstIn(folder, Table.TOUCHES, Table.EVENTS).orElse(Table.SESSIONS);
  }

  /**
   * The table that says most of its logins. {@code identities} has only those that change a user.
   */
  public static Table bestLoginsIn(AnalyzedFolder folder) throws IOException {
    return firstIn(folder, Table.EVENTS, Table.IDENTITIES).orElse(Table.CONVERSIONS);
  }

  private static Optional<Table> firstIn(AnalyzedFolder folder, Table... tables)
      throws IOException {
    for (Table table : tables) {
      if (!folder.filesOf(table).isEmpty()) {
        return Optional.of(table);
      }
    }
    return Optional.empty();
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return shuffle.progress(line);
  }

  /** Adds the job's steps. */
  public void addTo(Pipeline pipeline) {
    shuffle.addTo(
        pipeline, JourneyScan.regrouping(touches, rules), "CountPaths", new CountPaths(rules));
  }

  /** Once the pipeline has finished, what it found. */
  public PathTable paths() throws IOException {
    folder.checkUnchanged();
    PathTable table = new PathTable();
    scratch.read().forEach(table::addPacked);
    return table;
  }

  @Override
  public void close() throws IOException {
    try (shuffle) {
      scratch.close();
    }
  }

  private record CountPaths(JourneyRules rules) implements Buckets.Job {
    @Override
    public String drain(int bucket, RecordCursor sorted) throws IOException {
      PathTable table = new PathTable();
      JourneyFold.run(sorted, rules, table::add);
      return table.pack();
    }
  }
}
