package dev.footfall.ingest.file.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.LostRaceException;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.recordstream.internal.JournaledOutput;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stream.internal.StreamCommit;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.table.internal.StagedFile;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The runs of a folder that takes files. A run's commit is the creation of its numbered file; any
 * run first completes a commit that has no manifest. There is no lock and no undo.
 */
final class FileRuns {
  private static final Pattern COMMIT = Pattern.compile("_state/(\\d{6,9})\\.json");

  private final StreamFolder folder;
  private final JournaledOutput output = new JournaledOutput(RecordProcessor.Delivery.NONE);
  private final Map<String, KnownFile> byPath = new HashMap<>();
  private final Set<Prefix> prefixes = new HashSet<>();
  private int last;

  private record Commit(int version, List<KnownFile> inputs, StreamCommit files) {
    static final int VERSION = 1;
  }

  FileRuns(StreamFolder folder) throws IOException {
    this.folder = folder;
    List<Integer> runs =
        folder.list("_state").stream()
            .map(COMMIT::matcher)
            .filter(Matcher::matches)
            .map(name -> Integer.valueOf(name.group(1)))
            .sorted()
            .toList();
    if (folder.plan().isPresent() || (runs.isEmpty() && !folder.list("_runs").isEmpty())) {
      throw new UnusableInputException(
          folder.root()
              + " holds the runs of a stream or of another command. Name another --badOutput for files.");
    }
    for (int run : runs) {
      Commit commit = folder.read(pathOf(run), Commit.class, Commit.VERSION).orElseThrow();
      if (folder.storage().find(folder.resolve(StreamFolder.manifestPath(run))).isEmpty()) {
        complete(run, commit);
      }
      commit
          .inputs()
          .forEach(
              input -> {
                byPath.put(input.path(), input);
                prefixes.addAll(input.ends());
              });
      last = run;
    }
  }

  int next() {
    return last + 1;
  }

  /** What was last read from a path. */
  @Nullable KnownFile lastAt(String path) {
    return byPath.get(path);
  }

  /** What was last read from each path. */
  Collection<KnownFile> files() {
    return byPath.values();
  }

  /** Whether a file that started with these messages has been read. */
  boolean hasRead(Prefix start) {
    return prefixes.contains(start);
  }

  void commit(List<KnownFile> inputs, StreamCommit files) throws IOException {
    Commit commit = new Commit(Commit.VERSION, inputs, files);
    if (!folder
        .storage()
        .createIfAbsent(folder.resolve(pathOf(next())), Json.write(commit).getBytes(UTF_8))) {
      throw new LostRaceException(folder.root());
    }
    complete(next(), commit);
  }

  private void complete(int run, Commit commit) throws IOException {
    output.place(folder, run, commit.files());
    ObjectNode manifest =
        Json.MAPPER.valueToTree(
            commit
                .files()
                .manifest()
                .finishedWith(
                    commit.files().moves().stream()
                        .map(StagedFile::to)
                        .sorted()
                        .map(StreamManifest.Output::new)
                        .toList()));
    manifest.remove(List.of("commit", "watermark", "state", "updated"));
    ArrayNode inputs = manifest.putArray("inputs");
    for (KnownFile file : commit.inputs()) {
      inputs
          .addObject()
          .put("path", file.path())
          .put("size", file.size())
          .put("messages", file.whole().messages());
    }
    folder.replace(StreamFolder.manifestPath(run), manifest);
    StagedFiles.deleteUpTo(folder.root(), run);
  }

  private static String pathOf(int run) {
    return String.format(Locale.ROOT, "_state/%06d.json", run);
  }
}
