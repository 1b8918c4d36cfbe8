package dev.footfall.stream.internal;

import com.google.common.base.Stopwatch;
import dev.footfall.compact.internal.FileGroup;
import dev.footfall.compact.internal.Merged;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.folder.internal.StreamMerge;
import dev.footfall.source.UnusableInputException;
import dev.footfall.table.internal.Staging;
import dev.footfall.threads.internal.InOrder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Merges a stream's settled days as it goes. It touches only files whose commits the manifest has
 * recorded, since the others may be put in place again.
 */
record StreamCompaction(Publisher publisher, Set<String> tables) {
  private static final Logger LOG = LoggerFactory.getLogger(StreamCompaction.class);

  /**
   * Checkpoints wait while files are merged, so a turn ends after this and the groups under way.
   */
  private static final Duration TURN = Duration.ofSeconds(20);

  private static final long MOST_BYTES_AT_ONCE = 2 * FileGroup.DEFAULT_TARGET_BYTES;
  private static final long HEAP_A_THREAD = 512 << 20;

  /** What came of one group in a turn. */
  private record Part(Merged merged, boolean leavesSome) {
    boolean hasFiles() {
      return !merged.replaced().isEmpty();
    }
  }

  /** Finishes a merge that was cut short. */
  static void complete(StreamFolder folder, int run) throws IOException {
    StreamMerge.of(folder.root(), run).complete(folder.root(), run);
  }

  /**
   * Takes a turn after some commits, if they settled a day or added to one. After a run's last, it
   * goes on until nothing is left.
   */
  void after(List<StreamCommit> commits) throws IOException {
    StreamFolder folder = publisher.folder();
    int run = publisher.run();
    complete(folder, run);
    String watermark = commits.get(commits.size() - 1).manifest().watermark();
    if (watermark == null || "false".equals(folder.requiredPlan().flags().get("compact"))) {
      return;
    }
    int lastDay = Horizons.lastDayOverBy(Micros.of(Instant.parse(watermark)));
    Optional<StreamCommit.Ending> ending = folder.ending(run);
    if (ending.isPresent()
        || lastDay > StreamMerge.of(folder.root(), run).lastDay()
        || commits.stream()
            .flatMap(commit -> commit.moves().stream())
            .anyMatch(file -> Staging.runOf(file.to()) > 0 && dayOf(file.to()) <= lastDay)) {
      Ledger before = folder.log().ledger();
      List<Checkpoint> states =
          ending.map(StreamCommit.Ending::ledger).orElse(before).checkpoints();
      boolean isDone;
      do {
        isDone =
            takeTurn(groups(states, before.latest().horizons().lastDayOver(), lastDay), lastDay);
      } while (!isDone && ending.isPresent());
    }
  }

  /** Those of the days that the run has settled or added to. A backfill's are left to compact. */
  private List<FileGroup> groups(List<Checkpoint> states, int settledBefore, int lastDay)
      throws IOException {
    return FileGroup.find(
            publisher.folder().root(), tables, states, lastDay, FileGroup.DEFAULT_TARGET_BYTES)
        .stream()
        .filter(
            group ->
                group.files().keySet().stream()
                    .anyMatch(
                        path ->
                            dayOf(path) > settledBefore || Staging.runOf(path) == publisher.run()))
        .toList();
  }

  /** Merges some of the groups, and says whether nothing is left of them. */
  private boolean takeTurn(List<FileGroup> groups, int lastDay) throws IOException {
    String root = publisher.folder().root();
    int run = publisher.run();
    StreamMerge last = StreamMerge.of(root, run);
    Staging staging = Staging.begin(root, run);
    Stopwatch turn = Stopwatch.createStarted();
    String tag = run + "-" + (last.number() + 1);
    List<Part> parts = new ArrayList<>();
    try (InOrder<Part> merges = new InOrder<>(threads(), parts::add)) {
      for (FileGroup group : groups) {
        if (turn.elapsed().compareTo(TURN) > 0 && parts.stream().anyMatch(Part::hasFiles)) {
          break;
        }
        merges.start(() -> merge(group, staging, tag));
      }
      merges.finish();
    }
    boolean isDone =
        parts.size() == groups.size()
            && parts.stream().noneMatch(part -> part.hasFiles() && part.leavesSome());
    Merged all = Merged.of(parts.stream().map(Part::merged).toList());
    StreamMerge next = last.next(all.files(), all.replaced(), isDone ? lastDay : Integer.MIN_VALUE);
    publisher.checkIsLatest();
    next.store(root, run);
    next.complete(root, run);
    StagedFiles.discard(staging.resolve(staging.folder()));
    return isDone;
  }

  private static Part merge(FileGroup group, Staging staging, String tag) {
    FileGroup some = group.upTo(MOST_BYTES_AT_ONCE);
    try {
      return new Part(some.merge(staging, tag), some.files().size() < group.files().size());
    } catch (IOException | UncheckedIOException | UnusableInputException e) {
      // Small files are no reason to stop a stream. The next settled day brings another try.
      LOG.warn("Could not merge the files beside {}", some.files().keySet().asList().get(0), e);
      return new Part(Merged.of(List.of()), /* leavesSome= */ true);
    }
  }

  /** The folding goes on meanwhile, and needs most of the heap. */
  private static int threads() {
    Runtime runtime = Runtime.getRuntime();
    long fit = Math.max(1, runtime.maxMemory() / HEAP_A_THREAD);
    return (int) Math.min(runtime.availableProcessors(), fit);
  }

  private long dayOf(String path) {
    return Staging.dayOf(publisher.folder().root(), path).toEpochDay();
  }
}
