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
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Decides which of the listed files hold data, and how to read each. */
public final class InputPlanner {
  private static final Pattern DATA_NAME =
      Pattern.compile("(?i).*\\.(csv|tsv|tab|txt|psv|jsonl?|ndjson|parquet|pq|gz|zip|tgz|tar)");
  private static final Pattern NOTE_NAME = Pattern.compile("(?i)(readme|license|notice).*|.*\\.md");
  private static final Pattern JSON_NAME = Pattern.compile("(?i).*\\.(jsonl?|ndjson)(\\.gz)?");
  private static final Pattern PARQUET_NAME = Pattern.compile("(?i).*\\.(parquet|pq)");

  private static final int FIRST_ROW_BYTES = 1 << 20;

  private InputPlanner() {}

  /** Lists and plans what users gave as {@code --input}. */
  public static List<PlannedInput> plan(
      List<String> inputs, SourceSettings settings, KnownInputs known, Consumer<String> warn)
      throws IOException {
    Set<String> named = inputs.stream().map(Storage::normalize).collect(Collectors.toSet());
    return plan(InputListing.list(inputs), named, settings, known, warn);
  }

  /**
   * Plans the files that are not known, and the other parts of their deliveries.
   *
   * @param named the paths that the user gave one by one, which are data whatever their names
   */
  public static List<PlannedInput> plan(
      List<InputFile> files,
      Set<String> named,
      SourceSettings settings,
      KnownInputs known,
      Consumer<String> warn)
      throws IOException {
    boolean mayBeAdobe = settings.format() == null || settings.format() == Format.ADOBE;
    Deliveries deliveries = Deliveries.find(mayBeAdobe ? files : List.of(), settings, known, warn);
    List<PlannedInput> plan = new ArrayList<>(deliveries.planned());
    List<String> passedOver = new ArrayList<>();
    for (InputFile file : mayBeAdobe ? deliveries.others() : files) {
      boolean looksLikeData =
          !deliveries.isBeside(file)
              && !NOTE_NAME.matcher(file.name()).matches()
              && (settings.format() != null || DATA_NAME.matcher(file.name()).matches());
      if (!looksLikeData && !named.contains(file.path())) {
        passedOver.add(file.name());
      } else if (!known.hasFile(file)) {
        plan.add(new PlannedInput(file, readerOf(file, settings), null));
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

  private static RowReader readerOf(InputFile file, SourceSettings settings) {
    Format format = settings.format();
    if (format == null && JSON_NAME.matcher(file.name()).matches()) {
      format = Format.JSONL;
    } else if (format == null && PARQUET_NAME.matcher(file.name()).matches()) {
      format = Format.PARQUET;
    } else if (format == null && (settings.header() != null || Deliveries.isNamedLikeHits(file))) {
      format = Format.ADOBE;
    }
    return format == null ? new ByFirstRow(settings) : readerOf(file, format, settings);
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
      return readerOf(file, settings.columns() == null ? formatOf(file) : Format.CSV, settings);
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
          return new String(in.readNBytes(FIRST_ROW_BYTES), UTF_8)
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
