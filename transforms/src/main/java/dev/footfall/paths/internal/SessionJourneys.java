package dev.footfall.paths.internal;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.table.internal.Table;
import java.io.IOException;
import java.util.function.Consumer;

/**
 * Journeys from the {@code sessions} and {@code conversions} tables, in this process and with no
 * runner. A session is one touch, its first; ad clicks and impressions are in no session.
 */
public final class SessionJourneys {
  private SessionJourneys() {}

  /** Shows each journey. It sorts on disk, so memory does not grow with the folder. */
  public static void forEach(
      AnalyzedFolder folder, JourneyRules rules, Consumer<VisitorJourney> action)
      throws IOException {
    try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      for (JourneyScan scan : JourneyScan.of(folder, Table.SESSIONS, rules)) {
        scan.send((hash, record) -> sorter.add(record));
      }
      folder.checkUnchanged();
      JourneyFold.run(sorter.sorted(), rules, action);
    }
  }
}
