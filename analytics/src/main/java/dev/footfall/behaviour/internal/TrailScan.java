package dev.footfall.behaviour.internal;

import com.google.common.collect.Maps;
import dev.footfall.condition.internal.Matching;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.VisitorShuffle;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Sends the moments in some files. A visitor's rows lie together in a file, and each such run is
 * one record, so the shuffle sorts far fewer records than there are events.
 *
 * @param loginsOnly whether the files lie outside the question's days
 */
record TrailScan(Map<InputFile, LocalDate> files, Selection selection, boolean loginsOnly)
    implements VisitorShuffle.Scan {
  /** The scans that a selection needs, which are at least one. */
  static List<TrailScan> of(AnalyzedFolder folder, Selection selection) throws IOException {
    List<TrailScan> scans = new ArrayList<>();
    List<InputFile> events = folder.required(Table.EVENTS);
    add(folder, events, selection, /* loginsOnly= */ false, scans);
    if (selection.followsPeople()) {
      List<InputFile> identities = folder.filesOf(Table.IDENTITIES);
      add(
          folder,
          identities.isEmpty() ? events : identities,
          selection,
          /* loginsOnly= */ true,
          scans);
    }
    return scans.isEmpty() ? List.of(new TrailScan(Map.of(), selection, false)) : scans;
  }

  private static void add(
      AnalyzedFolder folder,
      List<InputFile> table,
      Selection selection,
      boolean loginsOnly,
      List<TrailScan> scans) {
    List<InputFile> wanted =
        table.stream().filter(file -> selection.reads(folder.dayOf(file)) != loginsOnly).toList();
    for (List<InputFile> task : AnalyzedFolder.inTasks(wanted)) {
      scans.add(new TrailScan(Maps.toMap(task, folder::dayOf), selection, loginsOnly));
    }
  }

  /** The stored size of the files that some scans read. */
  static long bytesOf(List<TrailScan> scans) {
    return scans.stream()
        .mapToLong(scan -> AnalyzedFolder.bytesOf(List.copyOf(scan.files().keySet())))
        .sum();
  }

  @Override
  public void send(VisitorShuffle.Sink out) throws IOException {
    for (Map.Entry<InputFile, LocalDate> file : files.entrySet()) {
      long day = file.getValue().toEpochDay();
      boolean isTested = !loginsOnly && day >= selection.firstDay() && day <= selection.lastDay();
      Matching matching = new Matching(isTested ? selection.conditions() : List.of());
      List<String> columns = new ArrayList<>(GroupScan.columnsOf(selection, isTested));
      columns.addAll(matching.columns());
      try (GroupColumns group = new GroupColumns(file.getKey(), file.getValue(), columns)) {
        for (long firstRow = 0; group.next(); firstRow += group.rows()) {
          int[] matches = matching.matches(group::get, group.rows());
          new GroupScan(selection, group, matches, (int) day, firstRow, out).send();
        }
      }
      Progress.BYTES_READ.add(file.getKey().size());
    }
  }
}
