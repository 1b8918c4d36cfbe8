package dev.footfall.table.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.fold.Outlet;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.table.TableDefinition;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that come in any order to one staged file a partition. A backfill has thousands of
 * partitions, so only the first few get a writer at once, and the rest are written at the end.
 */
public final class TableWriter implements Closeable {
  private static final int MOST_WRITERS = 48;
  private static final int ROWS_BETWEEN_CHECKS = 4096;
  private static final Feed[] NO_FEEDS = {};

  private final Staging staging;
  private final String part;
  private final List<TableLayout<?>> tables;
  private final Map<String, Feed[]> byOutlet = new HashMap<>();
  private final long budget = ExternalSorter.budgetPerCore() / 2;
  private final Long2ObjectOpenHashMap<Target> byKey = new Long2ObjectOpenHashMap<>();
  private final List<Target> targets = new ArrayList<>();
  private final List<StagedFile> written = new ArrayList<>();
  private final DeferredRows deferred = new DeferredRows();
  private long rows;

  /** The files' final names hold {@code part}, which no other writer in the run may share. */
  public TableWriter(Staging staging, String part, List<TableDefinition> definitions) {
    this.staging = staging;
    this.part = part;
    this.tables = definitions.stream().<TableLayout<?>>map(TableLayout::of).toList();
    for (int i = 0; i < tables.size(); i++) {
      int table = i;
      Feed feed =
          new Feed(tables.get(i), day -> row(table, day, false), day -> row(table, day, true));
      byOutlet.merge(tables.get(i).outlet(), new Feed[] {feed}, ArrayUtils::addAll);
    }
  }

  private record Feed(TableLayout<?> table, IntFunction<Cells> settled, IntFunction<Cells> open) {}

  /** Writes a result to each table that its outlet feeds. */
  public <T> void write(Outlet<T> outlet, T result, boolean open) {
    for (Feed feed : byOutlet.getOrDefault(outlet.name(), NO_FEEDS)) {
      feed.table().write(result, open, open ? feed.open() : feed.settled());
    }
  }

  private Cells row(int table, int day, boolean open) {
    if (++rows % ROWS_BETWEEN_CHECKS == 0) {
      keepWithinBudget();
    }
    Target target = target(table, day, open);
    return target.number < MOST_WRITERS ? target.sink() : deferred.start(target.number);
  }

  /** Makes sure of a day's file for each table that a test picks, even if it gets no row. */
  public void addEmptyFiles(Predicate<String> picked, int day, boolean open) {
    for (int i = 0; i < tables.size(); i++) {
      if (picked.test(tables.get(i).name())) {
        target(i, day, open);
      }
    }
  }

  /** Completes the files, and lists them. */
  public List<StagedFile> finish() throws IOException {
    for (Target target : targets.subList(0, Math.min(MOST_WRITERS, targets.size()))) {
      target.finish();
    }
    deferred.replay(
        number -> {
          targets.get(number - 1).finish();
          return targets.get(number).sink();
        });
    targets.forEach(Target::finish);
    return written;
  }

  /** Frees what a failure left open. */
  @Override
  public void close() throws IOException {
    targets.forEach(target -> IOUtils.closeQuietly(target.abandon()));
    deferred.close();
  }

  @CanIgnoreReturnValue
  private Target target(int table, int day, boolean open) {
    long key = (long) day << Short.SIZE | table * 2L | (open ? 1 : 0);
    Target target = byKey.get(key);
    if (target == null) {
      target =
          new Target(
              tables.get(table),
              new Partition(tables.get(table).name(), day, open),
              targets.size());
      byKey.put(key, target);
      targets.add(target);
    }
    return target;
  }

  private void keepWithinBudget() {
    long total = 0;
    ParquetSink largest = null;
    for (Target target : targets.subList(0, Math.min(MOST_WRITERS, targets.size()))) {
      ParquetSink sink = target.sink;
      if (sink != null) {
        total += sink.bufferedBytes();
        largest =
            largest == null || sink.bufferedBytes() > largest.bufferedBytes() ? sink : largest;
      }
    }
    if (total > budget && largest != null) {
      largest.flushRowGroup();
    }
  }

  private final class Target {
    final TableLayout<?> table;
    final Partition partition;
    final int number;
    final String staged = staging.newPath();
    @Nullable ParquetSink sink;
    boolean finished;

    Target(TableLayout<?> table, Partition partition, int number) {
      this.table = table;
      this.partition = partition;
      this.number = number;
    }

    ParquetSink sink() {
      if (sink == null) {
        try {
          sink = new ParquetSink(staging.resolve(staged), table.columns());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
      return sink;
    }

    void finish() {
      if (finished) {
        return;
      }
      ParquetSink full = sink();
      finished = true;
      sink = null;
      try {
        full.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      if (!staging.hasExpired(partition.day())) {
        written.add(new StagedFile(staged, staging.tablePath(partition, part), full.rows()));
      }
    }

    @Nullable Closeable abandon() {
      ParquetSink open = sink;
      return open == null ? null : open::abandon;
    }
  }
}
