package dev.footfall.table.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.sort.internal.ExternalSorter;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows that come in any order to one staged file a partition. A backfill has thousands of
 * partitions, so only the first few get a writer at once, and the rest are written at the end.
 */
public final class TableWriter implements Closeable {
  private static final int MOST_WRITERS = 48;
  private static final int ROWS_BETWEEN_CHECKS = 4096;

  private final Staging staging;
  private final String part;
  private final TableSchemas schemas;
  private final long budget = ExternalSorter.budgetPerCore() / 2;
  private final Long2ObjectOpenHashMap<Target> byKey = new Long2ObjectOpenHashMap<>();
  private final List<Target> targets = new ArrayList<>();
  private final List<StagedFile> written = new ArrayList<>();
  private final DeferredRows deferred = new DeferredRows();
  private long rows;

  /** The files' final names hold {@code part}, which no other writer in the run may share. */
  public TableWriter(Staging staging, String part, TableSchemas schemas) {
    this.staging = staging;
    this.part = part;
    this.schemas = schemas;
  }

  /** Starts a row, which must be ended before the next is started. */
  public Cells row(Table table, int day, boolean open) {
    if (++rows % ROWS_BETWEEN_CHECKS == 0) {
      keepWithinBudget();
    }
    Target target = target(table, day, open);
    return target.number < MOST_WRITERS ? target.sink() : deferred.start(target.number);
  }

  /** Makes sure of a file for a partition, even if it gets no row. */
  public void touch(Table table, int day, boolean open) {
    target(table, day, open);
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
  private Target target(Table table, int day, boolean open) {
    long key = (long) day << Byte.SIZE | table.ordinal() * 2L | (open ? 1 : 0);
    Target target = byKey.get(key);
    if (target == null) {
      target = new Target(new Partition(table, day, open), targets.size());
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
    final Partition partition;
    final int number;
    final String staged = staging.newPath();
    @Nullable ParquetSink sink;
    boolean finished;

    Target(Partition partition, int number) {
      this.partition = partition;
      this.number = number;
    }

    ParquetSink sink() {
      if (sink == null) {
        try {
          sink = new ParquetSink(staging.resolve(staged), schemas.columns(partition.table()));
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
      written.add(new StagedFile(staged, staging.tablePath(partition, part), full.rows()));
    }

    @Nullable Closeable abandon() {
      ParquetSink open = sink;
      return open == null ? null : open::abandon;
    }
  }
}
