package dev.footfall.paths.internal;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.schema.internal.Table;
import dev.footfall.sort.internal.ExternalSorter;
import java.io.IOException;
import java.util.function.Consumer;

/** A folder's journeys, worked out in this process and with no runner. */
public final class LocalJourneys {
  private LocalJourneys() {}

  /** Shows each journey. It sorts on disk, so memory does not grow with the folder. */
  public static void forEach(
      AnalyzedFolder folder, Table touches, JourneyRules rules, Consumer<VisitorJourney> action)
      throws IOException {
    try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      for (JourneyScan scan : JourneyScan.of(folder, touches, rules)) {
        scan.send((hash, record) -> sorter.add(record));
      }
      folder.checkUnchanged();
      VisitorRecords.Regrouping byPerson = JourneyScan.regrouping(touches, rules);
      if (byPerson == null) {
        JourneyFold.run(sorter.sorted(), rules, action);
        return;
      }
      try (ExternalSorter people = new ExternalSorter(ExternalSorter.budgetPerCore())) {
        VisitorRecords.regroup(sorter.sorted(), byPerson, (hash, record) -> people.add(record));
        JourneyFold.run(people.sorted(), rules, action);
      }
    }
  }
}
