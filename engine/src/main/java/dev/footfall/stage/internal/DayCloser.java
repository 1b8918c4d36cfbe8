package dev.footfall.stage.internal;

import dev.footfall.fold.Figure;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.table.internal.TableWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Puts buckets' sums together with a side input, such as spend, and writes the tables of days. */
public interface DayCloser {
  /** Whether the side input differs from what the folder keeps. */
  boolean hasNewInput();

  /** The earliest day for which it differs, and which a state has settled. */
  Optional<LocalDate> changedDaySettledIn(Checkpoint state);

  /** For each account, a currency that its amounts name. */
  Map<String, String> currencies();

  /** Writes the days' rows, and to {@code kept} the settled sums of the days that stay open. */
  Closed close(Closing closing, TableWriter tables, RecordWriter kept) throws IOException;

  /**
   * What to put together. A day is final if it is over, nothing holds it, and no open sum has it.
   *
   * @param earlier the sums that the run began with, unless they are among the settled ones
   * @param settled sums that will never be counted again
   * @param open sums that the next run will count again
   * @param before by which days were over when days were last closed
   * @param after by which they are over now
   * @param isHeld tests a local epoch day
   * @param endsRun whether to write the other days as open rows, and to stage the side input
   */
  record Closing(
      Staging staging,
      List<RecordSource> earlier,
      List<RecordSource> settled,
      List<RecordSource> open,
      Map<String, Checkpoint.Account> accounts,
      Horizons before,
      Horizons after,
      IntPredicate isHeld,
      boolean endsRun) {}

  /**
   * What came of it.
   *
   * @param openDays the local epoch days that were kept
   * @param sideInput a state file of all the side input, if there is any and the run ends
   * @param figures each account's {@link Figure figures} over the whole folder
   */
  record Closed(
      Set<Integer> openDays,
      @Nullable StagedFile sideInput,
      Map<String, Map<String, BigDecimal>> figures,
      List<String> warnings) {}
}
