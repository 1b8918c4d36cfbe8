package dev.footfall.expire.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.parquet.internal.ParquetSink;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.time.LocalDate;
import java.util.Optional;

/** Rejects are filed under the day of their run, so those of expired days may lie under others. */
final class ExpiredRejects {
  private final Staging staging;
  private final LocalDate before;

  /** The first run that wrote a row of a day that remains. */
  private final int firstRun;

  ExpiredRejects(Staging staging, LocalDate before) throws IOException {
    this.staging = staging;
    this.before = before;
    this.firstRun =
        new PublishedFolder(staging.root())
            .manifests().stream()
                .filter(this::wroteRemainingDay)
                .mapToInt(manifest -> manifest.path("run").asInt())
                .findFirst()
                .orElse(0);
  }

  private boolean wroteRemainingDay(JsonNode manifest) {
    for (JsonNode file : manifest.path("files")) {
      String path = file.path("path").asText();
      // A stream lists no counts, and an empty file is dated by its run.
      if (file.path("rows").asLong(1) > 0
          && !path.startsWith(Table.REJECTS.label() + "/")
          && !Staging.dayOf(staging.root(), path).isBefore(before)) {
        return true;
      }
    }
    return false;
  }

  /** Whether a file is from a run that had met only expired days. */
  boolean areAllIn(String path) {
    return Staging.runOf(path) < firstRun;
  }

  /** Stages a copy of a file without the late rows of expired days, if it has any. */
  Optional<StagedFile> withoutLateRows(String path) throws IOException {
    String staged = staging.newPath();
    try (ParquetSource source = new ParquetSource(staging.resolve(path));
        ParquetSink copy = new ParquetSink(staging.resolve(staged), source.columns())) {
      int reason = source.names().indexOf("reason");
      int detail = source.names().indexOf("detail");
      while (source.next()) {
        // A late row's detail begins with its time, in ISO 8601.
        if (!RejectReason.LATE.label().equals(source.text(reason))
            || String.valueOf(source.text(detail)).compareTo(before.toString()) >= 0) {
          source.copyTo(copy);
        }
      }
      return copy.rows() < source.rows()
          ? Optional.of(new StagedFile(staged, path, copy.rows()))
          : Optional.empty();
    }
  }
}
