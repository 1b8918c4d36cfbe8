package dev.footfall.folder.internal;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A stream's folder of version 1 has no commits. This works out what they would have said. */
final class StreamFolderV1 {
  private StreamFolderV1() {}

  /** The latest run, and its entry: a claim, if the run has not finished. */
  record Entry(int run, Commit commit) {}

  /** For a folder with no commits; nothing if it is no stream's. */
  static Optional<Entry> latest(String root) throws IOException {
    Optional<JsonNode> plan = find(root + "/" + ResultFolder.STREAM_PLAN, Integer.MAX_VALUE);
    if (plan.isEmpty() || plan.get().path("version").asInt() != 1) {
      return Optional.empty();
    }
    int run = plan.get().path("run").asInt();
    Map<String, String> flags =
        Json.MAPPER.convertValue(plan.get().path("flags"), new TypeReference<>() {});
    Optional<JsonNode> finished =
        find(String.format(Locale.ROOT, "%s/_runs/%06d.json", root, run), 1)
            .filter(manifest -> manifest.hasNonNull("finished"));
    int ended = finished.isPresent() ? run : run - 1;
    boolean hasState = ended > 0 && !flags.containsKey(ResultFolder.COMMAND);
    Ledger ledger =
        new Ledger(
            RunFlags.combine(flags, Map.of()),
            List.of(),
            hasState ? List.of(stateAfter(root, ended)) : List.of(),
            null,
            null,
            ended,
            Set.of(),
            null);
    return Optional.of(
        new Entry(
            run,
            finished
                .map(manifest -> new Commit(List.of(), List.of(), ledger, manifest))
                .orElse(Commit.claim(ledger))));
  }

  private static Checkpoint stateAfter(String root, int run) throws IOException {
    String folder = String.format(Locale.ROOT, "_state/%06d", run);
    String path = root + "/" + folder + "/ending.json";
    JsonNode ending = find(path, 1).orElseThrow(() -> StoredFaults.damaged(path, "it is missing"));
    List<InputFile> buckets =
        Storage.of(root).list(root + "/" + folder).stream()
            .filter(file -> file.name().matches("\\d+\\.state"))
            .toList();
    return new Checkpoint(
        run,
        new CurrencyClaims(root, Map.of()).accounts(),
        buckets.stream().map(file -> folder + "/" + file.name()).toList(),
        buckets.stream().mapToLong(InputFile::size).sum(),
        folder + "/days.state",
        ending.path("horizon").asLong(),
        ending.path("open_duplicates").asLong(),
        null);
  }

  private static Optional<JsonNode> find(String path, int newestKnown) throws IOException {
    return Storage.of(path).find(path).isEmpty()
        ? Optional.empty()
        : Optional.of(CommitFiles.readVersioned(path, newestKnown));
  }
}
