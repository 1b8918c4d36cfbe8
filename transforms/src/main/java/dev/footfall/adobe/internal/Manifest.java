package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The list of a delivery's files, which Adobe sends last. */
record Manifest(InputFile file, List<Entry> dataFiles, List<Entry> lookupFiles, long totalRecords) {
  static final long UNSTATED = -1;

  private static final int MOST_BYTES = 4 << 20;

  /** What a manifest says of one file. Size and count may be {@link #UNSTATED}. */
  record Entry(String name, @Nullable String md5, long size, long records)
      implements Serializable {}

  /** Reads a file; nothing if it is not a manifest. */
  static Optional<Manifest> read(InputFile file) throws IOException {
    if (file.size() > MOST_BYTES) {
      return Optional.empty();
    }
    String text = Text.ofWhole(Storage.of(file.path()).read(file.path()), UTF_8);
    if (!text.toLowerCase(Locale.ROOT).contains("datafeed-manifest-version")) {
      return Optional.empty();
    }
    List<Map<String, String>> blocks = blocks(text);
    List<Entry> data = new ArrayList<>();
    List<Entry> lookups = new ArrayList<>();
    for (Map<String, String> block : blocks) {
      if (block.containsKey("data-file")) {
        data.add(entry(file, block.get("data-file"), block));
      } else if (block.containsKey("lookup-file")) {
        lookups.add(entry(file, block.get("lookup-file"), block));
      }
    }
    long stated = number(file, blocks.get(0), "data-files");
    if (stated != UNSTATED && stated != data.size()) {
      throw damaged(file, "it counts " + stated + " data files and lists " + data.size());
    }
    return Optional.of(
        new Manifest(file, data, lookups, number(file, blocks.get(0), "total-records")));
  }

  /** A block starts at each file's name, whether or not a blank line comes before it. */
  private static List<Map<String, String>> blocks(String text) {
    List<Map<String, String>> blocks = new ArrayList<>();
    blocks.add(new HashMap<>());
    for (String line : text.lines().toList()) {
      int colon = line.indexOf(':');
      if (colon > 0) {
        String key = line.substring(0, colon).strip().toLowerCase(Locale.ROOT);
        if (key.equals("data-file") || key.equals("lookup-file")) {
          blocks.add(new HashMap<>());
        }
        blocks.get(blocks.size() - 1).put(key, line.substring(colon + 1).strip());
      }
    }
    return blocks;
  }

  private static Entry entry(InputFile file, String name, Map<String, String> block) {
    if (name.isEmpty() || name.contains("/")) {
      throw damaged(file, "\"" + name + "\" is not the name of a file beside it");
    }
    return new Entry(
        name,
        Strings.emptyToNull(block.get("md5-digest")),
        number(file, block, "file-size"),
        number(file, block, "record-count"));
  }

  private static long number(InputFile file, Map<String, String> block, String key) {
    try {
      return block.containsKey(key) ? Long.parseLong(block.get(key)) : UNSTATED;
    } catch (NumberFormatException e) {
      throw damaged(file, key + " is not a number");
    }
  }

  private static UnusableInputException damaged(InputFile file, String why) {
    return new UnusableInputException(
        "The manifest %s is damaged: %s. Fetch it again, or remove it to read the delivery unchecked."
            .formatted(file.path(), why));
  }
}
