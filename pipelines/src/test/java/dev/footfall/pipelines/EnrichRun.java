package dev.footfall.pipelines;

import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code enrich} in this process, and reads what it wrote. */
final class EnrichRun {
  static final String ATOMIC = "shredded/vendor=com.snowplowanalytics.snowplow/name=atomic";

  private EnrichRun() {}

  static CommandResult of(List<String> shared, String... flags) {
    return CommandResult.of(
        Stream.of(List.of("enrich"), shared, List.of(flags)).flatMap(List::stream).toList());
  }

  /** Gives the summary. */
  static String succeeding(List<String> shared, String... flags) {
    return of(shared, flags).summary();
  }

  /** The sorted lines of every file under a folder. */
  static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (InputFile file : Storage.of("").list(folder.toString())) {
      lines.addAll(Files.readAllLines(Path.of(file.path())));
    }
    Collections.sort(lines);
    return lines;
  }

  /** The event ids in a table of TSV. */
  static List<String> ids(Path folder) throws IOException {
    return lines(folder).stream().map(line -> line.split("\t")[6]).sorted().toList();
  }
}
