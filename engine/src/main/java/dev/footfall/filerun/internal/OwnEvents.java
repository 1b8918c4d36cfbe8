package dev.footfall.filerun.internal;

import com.google.common.collect.ImmutableSet;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * The events that a folder has taken since one of its states, as the input of a run that goes back
 * there. They are the rows of the very files that the run replaces. Paths are within the folder.
 */
final class OwnEvents {
  static final String EVENTS = "events";
  private static final String REJECTS = "rejects";

  /** The tables that tell of reading and not of rules, which such a run leaves where they are. */
  static final ImmutableSet<String> OF_READING =
      ImmutableSet.of(REJECTS, HiddenTables.ORIGINS.name());

  private final ResultFolder folder;
  private final Checkpoint base;
  private final Set<String> withdrawn;
  private final Map<String, Long> sizes = new TreeMap<>();

  /** For each source, how many of the late rows on each of its lines are taken in. */
  private final Map<String, Long2IntOpenHashMap> takenIn = new HashMap<>();

  long lateRowsTakenIn;
  long lateRowsWithdrawn;

  /**
   * Lists them.
   *
   * @param withdrawn the paths of the input files whose rows are to go
   */
  OwnEvents(ResultFolder folder, Checkpoint base, Set<String> withdrawn) throws IOException {
    this.folder = folder;
    this.base = base;
    this.withdrawn = new HashSet<>(withdrawn);
    for (String table : List.of(EVENTS, HiddenTables.ASIDE.name(), HiddenTables.LATE.name())) {
      for (InputFile file : Storage.of(folder.root()).list(folder.resolve(table))) {
        String path = file.path().substring(folder.resolve("").length());
        if (Staging.runOf(path) > 0 && (Staging.isOpen(path) || Staging.runOf(path) > base.run())) {
          sizes.put(path, file.size());
        }
      }
    }
    Horizons horizons = base.horizons();
    for (String path : filesAfterBase(HiddenTables.LATE.name())) {
      SetAside.forEach(folder.resolve(path), late -> count(late, horizons));
    }
  }

  private void count(SetAside late, Horizons horizons) {
    if (withdrawn.contains(late.source())) {
      lateRowsWithdrawn++;
    } else if (!horizons.isLate(late.event())) {
      lateRowsTakenIn++;
      takenIn
          .computeIfAbsent(late.source(), first -> new Long2IntOpenHashMap())
          .addTo(late.line(), 1);
    }
  }

  /** Their stored size. */
  long bytes() {
    return sizes.values().stream().mapToLong(Long::longValue).sum();
  }

  /** How many days before a time have any of them. */
  long daysBefore(long time) {
    return sizes.keySet().stream()
        .map(this::dayOf)
        .filter(day -> day.toEpochDay() < Micros.day(time))
        .distinct()
        .count();
  }

  /** Adds the work of reading them. A day's are read together if its digests are needed. */
  void addTo(Reads reads, boolean keepsCase) throws IOException {
    if (withdrawn.isEmpty()) {
      sizes.keySet().forEach(path -> add(List.of(path), List.of(), keepsCase, reads));
    } else {
      Map<LocalDate, List<String>> origins = byDay(filesAfterBase(HiddenTables.ORIGINS.name()));
      byDay(sizes.keySet())
          .forEach(
              (day, files) -> add(files, origins.getOrDefault(day, List.of()), keepsCase, reads));
    }
  }

  private void add(List<String> files, List<String> origins, boolean keepsCase, Reads reads) {
    long bytes = files.stream().mapToLong(path -> sizes.getOrDefault(path, 0L)).sum();
    reads.add(new ReadOwnEvents(files, bytes, origins, withdrawn, keepsCase), bytes);
  }

  private Map<LocalDate, List<String>> byDay(Collection<String> paths) {
    return paths.stream().collect(Collectors.groupingBy(this::dayOf));
  }

  private LocalDate dayOf(String path) {
    return Staging.dayOf(folder.root(), path);
  }

  private List<String> filesAfterBase(String table) throws IOException {
    return folder.filesOf(table).stream().filter(path -> Staging.runOf(path) > base.run()).toList();
  }

  /**
   * Replaces the files of {@link #OF_READING} that tell of withdrawn files, or of late rows that
   * are taken in.
   */
  void dropOutdatedRows(Staging staging, RunFiles files) throws IOException {
    if (withdrawn.isEmpty() && takenIn.isEmpty()) {
      return;
    }
    for (String table : withdrawn.isEmpty() ? Set.of(REJECTS) : OF_READING) {
      for (String path : filesAfterBase(table)) {
        if (!Staging.isOpen(path)) {
          dropOutdatedRows(path, staging, files);
        }
      }
    }
  }

  private void dropOutdatedRows(String path, Staging staging, RunFiles files) throws IOException {
    String staged = staging.newPath();
    try (ParquetSource rows = new ParquetSource(folder.resolve(path));
        ParquetSink copy = new ParquetSink(folder.resolve(staged), rows.columns())) {
      while (rows.next()) {
        if (!isOutdated(rows)) {
          rows.copyTo(copy);
        }
      }
      if (copy.rows() < rows.rows()) {
        files.removed.add(path);
        if (copy.rows() > 0) {
          String part = staging.run() + "-" + files.removed.size();
          files.tables.add(new StagedFile(staged, Staging.mergedPath(path, part), copy.rows()));
        }
      }
    }
  }

  private boolean isOutdated(ParquetSource row) {
    List<String> columns = row.names();
    String source = row.text(columns.indexOf("source"));
    Long2IntOpenHashMap lines = takenIn.get(source);
    return withdrawn.contains(source)
        || (lines != null
            && columns.contains("reason")
            && RejectReason.LATE.label().equals(row.text(columns.indexOf("reason")))
            && lines.addTo(row.integer(columns.indexOf("line")), -1) > 0);
  }
}
