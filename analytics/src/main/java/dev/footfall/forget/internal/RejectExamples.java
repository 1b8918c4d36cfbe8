package dev.footfall.forget.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.footfall.event.Rejection;
import dev.footfall.folder.internal.Json;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** A stream's manifest, and the files that end its run, quote the first bad row of each reason. */
final class RejectExamples {
  private static final Pattern OF_A_RUN = Pattern.compile("(_runs/\\d+|_state/\\d+/.+)\\.json");

  private RejectExamples() {}

  /** How an example of this rejection would end. */
  static String quoteOf(Rejection rejection) {
    return " " + rejection.line() + ": " + rejection.detail();
  }

  /** Stages a copy of each such file that has one of the quotes, without it. */
  static List<StagedFile> without(Set<String> quotes, Staging staging) throws IOException {
    Storage storage = Storage.of(staging.root());
    List<StagedFile> replacements = new ArrayList<>();
    for (String folder : List.of("_runs", "_state")) {
      for (InputFile file : storage.list(staging.resolve(folder))) {
        String path = file.path().substring(staging.resolve("").length());
        if (OF_A_RUN.matcher(path).matches()) {
          JsonNode content = Json.MAPPER.readTree(storage.read(file.path()));
          if (blank(content, quotes)) {
            String staged = staging.newPath();
            storage.write(
                staging.resolve(staged),
                Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsBytes(content));
            replacements.add(new StagedFile(staged, path, 0));
          }
        }
      }
    }
    return replacements;
  }

  private static boolean blank(JsonNode content, Set<String> quotes) {
    boolean changed = false;
    for (JsonNode examples : content.findValues("reject_examples")) {
      for (Map.Entry<String, JsonNode> example : examples.properties()) {
        if (quotes.stream().anyMatch(example.getValue().asText()::endsWith)) {
          example.setValue(TextNode.valueOf("forgotten"));
          changed = true;
        }
      }
    }
    return changed;
  }
}
