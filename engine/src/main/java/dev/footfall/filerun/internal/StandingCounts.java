package dev.footfall.filerun.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.FileRows;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stage.internal.RowTally;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * What became of the rows that were read since a state. The manifest of a run that goes back there
 * stands in for those of the runs between, though it does not read their files again.
 */
final class StandingCounts {
  private StandingCounts() {}

  /** As the manifests have them, but for any that was deleted. */
  static RowTally since(Checkpoint base, ResultFolder folder) throws IOException {
    RowTally rows = new RowTally();
    for (int run = folder.lastRun(); run > base.run(); ) {
      JsonNode manifest = folder.manifest(run).orElse(MissingNode.getInstance());
      JsonNode counts = manifest.path("counts");
      rows.duplicates += counts.path("duplicates").asLong();
      rows.accepted += counts.path("kept").asLong() + counts.path("duplicates").asLong();
      rows.sampledOut += counts.path("sampled_out").asLong();
      add(manifest.path("excluded_by_reason"), rows.excluded);
      add(manifest.path("rejected_by_reason"), rows.rejected);
      add(manifest.path("placeholders"), rows.placeholders);
      run = manifest.hasNonNull("rebuilt_from") ? manifest.path("rebuilt_from").asInt() : run - 1;
    }
    return rows;
  }

  private static void add(JsonNode counts, Map<String, Long> sums) {
    counts
        .properties()
        .forEach(count -> sums.merge(count.getKey(), count.getValue().asLong(), Long::sum));
  }

  /** Takes out the rows of withdrawn files, and counts the late ones that are taken in as kept. */
  static void correct(RowTally rows, List<LedgerEntry> withdrawn, OwnEvents own) {
    long late = own.lateRowsTakenIn + own.lateRowsWithdrawn;
    subtract(Map.of(RejectReason.LATE.label(), late), rows.rejected);
    rows.accepted += late;
    for (LedgerEntry entry : withdrawn) {
      FileRows gone = entry.rows();
      if (gone != null) {
        rows.accepted = Math.max(0, rows.accepted - gone.events());
        rows.sampledOut = Math.max(0, rows.sampledOut - gone.sampledOut());
        subtract(gone.excluded(), rows.excluded);
        subtract(gone.rejected(), rows.rejected);
        subtract(gone.placeholders(), rows.placeholders);
      }
    }
  }

  private static void subtract(Map<String, Long> gone, Map<String, Long> sums) {
    gone.forEach((name, rows) -> sums.merge(name, -rows, Long::sum));
    sums.values().removeIf(rows -> rows <= 0);
  }
}
