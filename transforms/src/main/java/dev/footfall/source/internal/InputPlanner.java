package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.adobe.internal.Deliveries;
import dev.footfall.adobe.internal.HitFile;
import dev.footfall.adobe.internal.OwnHeader;
import dev.footfall.enriched.internal.EnrichedEvents;
import dev.footfall.enriched.internal.EnrichedReader;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.TableReaders;
import dev.footfall.xdm.internal.XdmReader;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which of the listed files hold data, and how to read each. */
public final class InputPlanner {
  private static final String TEXT = "(?:csv|tsv|tab|txt|psv|jsonl?|ndjson)";

  /** What the rotation of logs adds to a name, as in {@code events.csv.1}. */
  private static final String ROTATION = "[.-]\\d[\\d._-]*";

  private static final Pattern DATA_NAME =
      Pattern.compile("(?i).*\\.(" + TEXT + "(" + ROTATION + ")?|parquet|pq|gz|zip|tgz|tar)");
  private static final Pattern UNREAD_PACKING =
      Pattern.compile(
          "(?i).*\\."
              + TEXT
              + "(?:"
              + ROTATION
              + ")?\\.(bz2|xz|zst|zstd|lz4|lzo|snappy|br|deflate|7z)");
  private static final Pattern NOTE_NAME =
      Pattern.compile("(?i)readme.*|(licen[cs]e|notice)(\\.txt)?|.*\\.md");
  private static final Pattern JSON_NAME =
      Pattern.compile("(?i).*\\.(jsonl?|ndjson)(" + ROTATION + ")?(\\.gz)?");
  private static final Pattern PARQUET_NAME = Pattern.compile("(?i).*\\.(parquet|pq)");

  private static final int FIRST_ROW_BYTES = 1 << 20;

  private InputPlanner() {}

  /** Lists and plans what users gave as {@code --input}. */
  public static List<PlannedInput> plan(
      List<String> inputs, Map<String, String> flags, Consumer<String> warn) throws IOException {
    Set<String> named = inputs.stream().map(Storage::normalize).collect(Collectors.toSet());
    return plan(InputListing.withPartitions(inputs), named, flags, KnownInputs.NONE, warn);
  }

  /**
   * Plans the files that are not known, and the other parts of their deliveries.
   *
   * @param partitions the files, each with its partition
   * @param named the paths that the user gave one by one, which are data whatever their names
   */
  public static List<PlannedInput> plan(
      Map<InputFile, String> partitions,
      Set<String> named,
      Map<String, String> flags,
      KnownInputs known,
      Consumer<String> warn)
      throws IOException {
    List<InputFile> files = List.copyOf(partitions.keySet());
    SourceSettings settings = SourceSettings.of(flags);
    boolean mayBeAdobe = settings.format() == null || settings.format() == Format.ADOBE;
    Deliveries deliveries = Deliveries.find(mayBeAdobe ? files : List.of(), settings, known, warn);
    List<PlannedInput> plan = new ArrayList<>(deliveries.planned());
    List<String> passedOver = new ArrayList<>();
    for (InputFile file : mayBeAdobe ? deliveries.others() : files) {
      refuseUnreadPacking(file, partitions.keySet());
      boolean looksLikeData =
          !deliveries.isBeside(file)
              && !NOTE_NAME.matcher(file.name()).matches()
              && (settings.format() != null || DATA_NAME.matcher(file.name()).matches());
      if (!looksLikeData && !named.contains(file.path())) {
        passedOver.add(file.name());
      } else if (!known.hasFile(file)) {
        SourceSettings own =
            SourceSettings.of(Partitions.added(flags, partitions.getOrDefault(file, "")));
        plan.add(new PlannedInput(file, readerOf(file, own), null));
      }
    }
    if (passedOver.size() == files.size()) {
      throw new UnusableInputException(
          "None of the files in --input is named like data ("
              + Spelling.few(passedOver)
              + "). Pass --format.");
    } else if (!passedOver.isEmpty()) {
      warn.accept(
          "Not read, as no part of the data: "
              + Spelling.few(passedOver)
              + ". To read one, give it its own --input.");
    }
    return plan;
  }

  /** Passing such a file over would lose its rows, unless it has been unpacked beside itself. */
  private static void refuseUnreadPacking(InputFile file, Set<InputFile> all) {
    Matcher packed = UNREAD_PACKING.matcher(file.path());
    if (packed.matches()) {
      String unpacked = file.path().substring(0, packed.start(1) - 1);
      if (all.stream().noneMatch(other -> other.path().equals(unpacked))) {
        throw new UnusableInputException(
            "%s is compressed with %s, and only gzip is read. Unpack it."
                .formatted(file.path(), packed.group(1)));
      }
    }
  }

  /** The format of a file that is part of no delivery. It may have to be opened. */
  public static Format formatOf(InputFile file, SourceSettings settings) throws IOException {
    Format format = formatByName(file, settings);
    if (format != null) {
      return format;
    }
    return settings.columns() == null ? ByFirstRow.formatOf(file) : Format.CSV;
  }

  private static RowReader readerOf(InputFile file, SourceSettings settings) {
    Format format = formatByName(file, settings);
    return format == null ? new ByFirstRow(settings) : readerOf(file, format, settings);
  }

  private static @Nullable Format formatByName(InputFile file, SourceSettings settings) {
    Format format = settings.format();
    if (format == null && JSON_NAME.matcher(file.name()).matches()) {
      format = Format.JSONL;
    } else if (format == null && PARQUET_NAME.matcher(file.name()).matches()) {
      format = Format.PARQUET;
    } else if (format == null && (settings.header() != null || Deliveries.isNamedLikeHits(file))) {
      format = Format.ADOBE;
    }
    return format;
  }

  private static RowReader readerOf(InputFile file, Format format, SourceSettings settings) {
    return switch (format) {
      case ADOBE -> new AdobeReader(HitFile.bare(file), settings);
      case SNOWPLOW -> new EnrichedReader(settings);
      case XDM -> new XdmReader(settings);
      default -> TableReaders.of(format, settings);
    };
  }

  /** For a name such as {@code .tsv}, which may be Adobe's hits, Snowplow's events or any table. */
  public record ByFirstRow(SourceSettings settings) implements RowReader {
    @Override
    public void read(FileBytes file, RowSink sink) throws IOException {
      choose(file.file()).read(file, sink);
    }

    /** The reader that the file's first rows call for. */
    public RowReader choose(InputFile file) throws IOException {
      return readerOf(file, InputPlanner.formatOf(file, settings), settings);
    }

    private static Format formatOf(InputFile file) throws IOException {
      if (Storage.of(file.path()).find(file.folder() + "column_headers.tsv").isPresent()) {
        return Format.ADOBE;
      }
      try (FileBytes bytes = new FileBytes(file, count -> {})) {
        try (InputStream in = new BufferedInputStream(bytes.decompressed())) {
          if (OwnHeader.peek(in).isPresent()) {
            return Format.ADOBE;
          }
          return Text.ofWhole(in.readNBytes(FIRST_ROW_BYTES), UTF_8)
                  .lines()
                  .limit(1)
                  .anyMatch(EnrichedEvents::isEvent)
              ? Format.SNOWPLOW
              : Format.CSV;
        } catch (IOException damaged) {
          return Format.CSV; // Any reader will say so.
        }
      }
    }
  }
}
