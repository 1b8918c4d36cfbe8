package dev.footfall.options.internal;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.footfall.filerun.internal.Source;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads the JSON file of {@code --sources}, which gives each of several inputs its own flags. */
final class SourcesFile {
  private static final int MOST_BYTES = 1 << 20;
  private static final String SHAPE =
      "Write it as {\"sources\": [{\"input\": \"ads/\", \"format\": \"csv\"}]}.";
  private static final List<String> KEYS =
      List.of(
          "input",
          "format",
          "header",
          "columns",
          "timeFormat",
          "decimalMark",
          "kinds",
          "timeZone",
          "encoding",
          "allowDamaged",
          "account",
          "keep",
          "metrics",
          "goal",
          "userFrom",
          "campaignFrom",
          "channelFrom");

  private final InputFile file;
  private final Map<String, String> flags;
  private final Map<String, String> reading;

  private SourcesFile(InputFile file, Map<String, String> flags, Map<String, String> reading) {
    this.file = file;
    this.flags = flags;
    this.reading = reading;
  }

  /**
   * The file's sources.
   *
   * @param flags the run's
   * @param reading those that a source has unless it gives its own
   */
  static List<Source> read(String typed, Map<String, String> flags, Map<String, String> reading)
      throws IOException {
    InputFile file = find(typed);
    List<Source> sources = new ArrayList<>();
    for (JsonNode entry : entriesOf(file.path())) {
      try {
        sources.add(new SourcesFile(file, flags, reading).source(entry));
      } catch (UnusableInputException e) {
        throw new UnusableInputException(
            "In source %d of %s: %s".formatted(sources.size() + 1, file.path(), e.getMessage()), e);
      }
    }
    return sources;
  }

  /** The file's inputs as they are written, which tell a stream from a batch. */
  static List<String> inputs(String typed) throws IOException {
    return Streams.stream(entriesOf(find(typed).path()))
        .flatMap(entry -> texts(entry.path("input")).stream())
        .toList();
  }

  private static InputFile find(String typed) throws IOException {
    String path = Storage.normalize(typed);
    return Storage.of(path)
        .find(path)
        .filter(found -> found.size() <= MOST_BYTES)
        .orElseThrow(() -> FlagValues.wrong("sources", typed, "a file of at most 1 MiB. " + SHAPE));
  }

  private static JsonNode entriesOf(String path) throws IOException {
    JsonNode root;
    try {
      root =
          JsonTrees.JSON
              .reader()
              .with(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
              .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .readTree(Storage.of(path).read(path));
    } catch (JsonProcessingException e) {
      throw new UnusableInputException(
          path + " is not JSON: " + JsonTrees.faultOf(e) + ". " + SHAPE, e);
    }
    JsonNode entries = root.isArray() ? root : root.path("sources");
    if (!entries.isArray() || entries.isEmpty()) {
      throw new UnusableInputException(path + " lists no sources. " + SHAPE);
    }
    return entries;
  }

  private Source source(JsonNode entry) {
    Map<String, String> own = new TreeMap<>(reading);
    for (String key : Lists.newArrayList(entry.fieldNames())) {
      String value = String.join(",", texts(entry.path(key))).strip();
      switch (key) {
        case "input" -> {}
        case "allowDamaged" -> own.put(key, entry.path(key).asBoolean() ? "true" : "");
        case "header" ->
            own.put(key, value.isEmpty() ? value : KeptFlags.spell(key, resolve(value)));
        case "timeZone" -> own.put("writtenZone", KeptFlags.spell(key, value));
        case "keep", "metrics" -> own.put(key, among(key, KeptFlags.spell(key, value)));
        default -> {
          if (!KEYS.contains(key)) {
            throw new UnusableInputException(
                "There is no key "
                    + key
                    + "."
                    + Spelling.hint(key, KEYS)
                    + " The keys are "
                    + String.join(", ", KEYS)
                    + ".");
          }
          own.put(key, KeptFlags.spell(key, value));
        }
      }
    }
    own.entrySet()
        .removeIf(flag -> flag.getValue().isEmpty() && RunFlags.READING.contains(flag.getKey()));
    List<String> inputs = texts(entry.path("input"));
    if (inputs.isEmpty() || inputs.stream().anyMatch(String::isBlank)) {
      throw new UnusableInputException("It names no input. " + SHAPE);
    }
    return new Source(
        inputs.stream().map(this::resolve).toList(),
        own,
        ImmutableSet.copyOf(entry.fieldNames()),
        /* mayDiffer= */ true);
  }

  /** A value, each item of a list, or each pair of an object as {@code --columns} writes it. */
  private static List<String> texts(JsonNode value) {
    if (value.isObject()) {
      return Streams.stream(value.fields())
          .map(pair -> pair.getKey() + ":" + pair.getValue().asText())
          .toList();
    } else if (value.isArray()) {
      return Streams.stream(value).map(JsonNode::asText).toList();
    }
    return value.isMissingNode() || value.isNull() ? List.of() : List.of(value.asText());
  }

  private String among(String flag, String names) {
    List<String> ofRun = Splitter.on(',').splitToList(flags.getOrDefault(flag, ""));
    for (String name : Splitter.on(',').omitEmptyStrings().split(names)) {
      if (!ofRun.contains(name)) {
        throw new UnusableInputException(
            "%s lists those of --%s that the source has. Add %s to --%s."
                .formatted(flag, flag, name, flag));
      }
    }
    return names;
  }

  private String resolve(String path) {
    return path.contains("://") || path.startsWith("/") || path.startsWith("file:")
        ? path
        : file.folder() + path;
  }
}
