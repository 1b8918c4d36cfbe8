package dev.footfall.options.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.options.IngestOptions;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code ingest}.
 *
 * @param inputs none for a replay
 * @param writers null for the default
 */
public record IngestSettings(
    IngestPlan plan,
    List<String> inputs,
    boolean isStream,
    @Nullable Integer writers,
    Duration lakeTimeout) {
  private static final Pattern SIZE =
      Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d{1,6})?) ?(?:([kmg])i?)?b?");
  private static final long SMALLEST_FILE = 1 << 10;
  private static final long LARGEST_FILE = 4L << 30;
  private static final int MOST_WRITERS = 1024;

  public static IngestSettings of(IngestOptions options) throws IOException {
    boolean replay = options.getReplay();
    List<String> inputs =
        replay
            ? List.of()
            : FlagValues.required(options.getInput(), "input", "FILE or kafka://host:port/topic");
    boolean isStream = !replay && StreamSettings.isStream(options);
    Integer writers = options.getWriters();
    FlagValues.checkCount("writers", writers, MOST_WRITERS);
    if (options.getRebuild() && !isStream) {
      throw new UnusableInputException(
          "--rebuild is for a stream's unfinished run. To read files again, name a new --badOutput.");
    }
    IngestPlan plan =
        new IngestPlan(
            UUID.randomUUID().toString(),
            path("tenants", options.getTenants(), "FILE"),
            replay ? "" : path("schemas", options.getSchemas(), "FOLDER"),
            new StreamFolder(Storage.folder(path("badOutput", options.getBadOutput(), "FOLDER"))),
            syntax(requireNonNullElse(options.getFormat(), "auto")),
            size(requireNonNullElse(options.getTargetFileSize(), "128MB")),
            isStream ? StreamSettings.flushInterval(options) : null);
    return new IngestSettings(
        plan,
        inputs,
        isStream,
        writers,
        FlagValues.duration("lakeTimeout", requireNonNullElse(options.getLakeTimeout(), "30s")));
  }

  private static String path(String flag, @Nullable String text, String example) {
    return requireNonNull(StreamSettings.path(flag, FlagValues.required(text, flag, example)));
  }

  /** The names that {@code analyze} has for the same input are taken too. */
  private static Syntax syntax(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "xdm" -> Syntax.AUTO;
      case "jsonl" -> Syntax.JSON;
      default -> FlagValues.choice("format", text, Syntax.class);
    };
  }

  private static long size(String text) {
    Matcher size = SIZE.matcher(text);
    double bytes =
        !size.matches()
            ? 0
            : Math.scalb(
                Double.parseDouble(size.group(1)),
                size.group(2) == null
                    ? 0
                    : 10 * (1 + "kmg".indexOf(size.group(2).toLowerCase(Locale.ROOT))));
    if (bytes < SMALLEST_FILE || bytes > LARGEST_FILE) {
      throw FlagValues.wrong(
          "targetFileSize", text, "a size from 1KB to 4GB. Write it like 128MB.");
    }
    return (long) bytes;
  }
}
