package dev.footfall.status.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.FolderTables;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.stream.internal.UnreadRecords;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Reads a folder's status, and writes nothing there. */
public final class StatusReader {
  private static final int MOST_TRIES = 5;

  private final PublishedFolder published;
  private final AnalyzedFolder folder;
  private final Instant now;

  private StatusReader(PublishedFolder published, Instant now) throws IOException {
    this.published = published;
    this.folder = new AnalyzedFolder(published);
    this.now = now;
  }

  /**
   * Reads it again if a run changes the folder meanwhile, which must raise no alarm.
   *
   * @param asksBrokers whether to count the records that a stream has yet to read
   */
  public static FolderStatus read(String path, Instant now, boolean asksBrokers)
      throws IOException {
    String root = Storage.folder(path);
    for (int tries = 1; ; tries++) {
      PublishedFolder published = new PublishedFolder(root);
      try {
        StatusReader reader = new StatusReader(published, now);
        FolderStatus status = reader.read(asksBrokers);
        reader.folder.checkUnchanged();
        return status;
      } catch (IOException | UncheckedIOException | UnusableInputException e) {
        if (tries == MOST_TRIES || !(e instanceof NoSuchFileException || published.isOvertaken())) {
          throw e;
        }
      }
    }
  }

  private FolderStatus read(boolean asksBrokers) throws IOException {
    return new FolderStatus(
        folder.root(),
        published.lastManifest().map(StatusReader::runOf).orElse(null),
        published
            .ledger()
            .map(Ledger::firstDay)
            .map(day -> LocalDate.ofEpochDay(day).toString())
            .orElse(null),
        new AccountDays(folder, now).find(),
        rejects(),
        tables(),
        stream(asksBrokers));
  }

  private static FolderStatus.Run runOf(JsonNode manifest) {
    return new FolderStatus.Run(
        manifest.path("run").asInt(),
        manifest.path("command").asText(),
        manifest.path("finished").textValue(),
        manifest.at("/counts/read").asLong(),
        manifest.at("/counts/rejected").asLong());
  }

  private Map<String, Long> rejects() throws IOException {
    Map<String, Long> rows = new ConcurrentSkipListMap<>();
    Storage.of(folder.root())
        .forEach(
            folder.filesOf(Table.REJECTS),
            file -> {
              try (ParquetSource source = new ParquetSource(file.path())) {
                int reason = source.names().indexOf("reason");
                source.select(reason);
                while (source.next()) {
                  rows.merge(requireNonNull(source.text(reason)), 1L, Long::sum);
                }
              }
            });
    return rows;
  }

  private Map<String, FolderStatus.Size> tables() throws IOException {
    Map<String, FolderStatus.Size> tables = new TreeMap<>();
    for (String table : Sets.difference(FolderTables.namesIn(folder.flags()), HiddenTables.NAMES)) {
      Map<String, InputFile> files =
          Maps.filterKeys(published.files(table), path -> Staging.runOf(path) > 0);
      if (!files.isEmpty()) {
        tables.put(
            table,
            new FolderStatus.Size(
                files.size(),
                files.keySet().stream()
                    .map(path -> Staging.dayOf(folder.root(), path))
                    .distinct()
                    .count(),
                files.values().stream().mapToLong(InputFile::size).sum()));
      }
    }
    return tables;
  }

  private FolderStatus.@Nullable Stream stream(boolean asksBrokers) throws IOException {
    StreamFolder files = new StreamFolder(folder.root());
    StreamPlan plan = files.plan().orElse(null);
    if (plan == null && asksBrokers) {
      throw new UnusableInputException("--askKafka is only for a stream's folder. Leave it out.");
    } else if (plan == null) {
      return null;
    }
    Optional<StreamManifest> manifest = files.manifest(plan.run());
    String watermark = manifest.map(StreamManifest::watermark).orElse(null);
    return new FolderStatus.Stream(
        plan.run(),
        manifest.map(StreamManifest::finished).isPresent(),
        manifest.map(StreamManifest::updated).orElse(null),
        watermark,
        watermark == null ? null : Duration.between(Instant.parse(watermark), now).toSeconds(),
        asksBrokers ? UnreadRecords.count(plan, manifest.orElse(null)) : null);
  }
}
