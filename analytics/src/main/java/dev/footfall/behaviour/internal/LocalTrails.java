package dev.footfall.behaviour.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.trail.internal.Moment;
import dev.footfall.trail.internal.People;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;

/** Answers questions in this process, with no runner. It sorts on disk where memory is short. */
public final class LocalTrails {
  private LocalTrails() {}

  /** The same rows as a {@link TrailsJob} gives. */
  public static <R extends Question.Row> List<R> answer(AnalyzedFolder folder, Question<R> question)
      throws IOException {
    Question.Tally<R> tally = question.newTally();
    forEach(folder, question.selection(), (account, trail) -> tally.add(trail));
    return tally.rows();
  }

  /** The stored size of the files that a selection opens. */
  public static long bytesOf(AnalyzedFolder folder, Selection selection) throws IOException {
    return TrailScan.bytesOf(TrailScan.of(folder, selection));
  }

  /** Shows each person's account and trail, which may be empty and is valid only meanwhile. */
  public static void forEach(
      AnalyzedFolder folder, Selection selection, BiConsumer<String, List<Moment>> action)
      throws IOException {
    People people = selection.people();
    try (ExternalSorter users = new ExternalSorter(ExternalSorter.budgetPerCore() / 2)) {
      try (ExternalSorter devices = new ExternalSorter(ExternalSorter.budgetPerCore())) {
        for (TrailScan scan : TrailScan.of(folder, selection)) {
          scan.send((hash, record) -> devices.add(record));
        }
        folder.checkUnchanged();
        Trails.ofDevices(devices.sorted(), people, action, (hash, record) -> users.add(record));
      }
      VisitorRecords.fold(
          users.sorted(),
          (account, user) -> Trails.ofUser(account, requireNonNull(user), people, action));
    }
  }
}
