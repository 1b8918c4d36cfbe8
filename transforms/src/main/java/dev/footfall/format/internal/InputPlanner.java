package dev.footfall.format.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileHead;
import dev.footfall.source.internal.FileNames;
import dev.footfall.source.internal.FileSets;
import dev.footfall.source.internal.InputListing;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.Partitions;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.tabular.internal.TableFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides which of the listed files hold data, and how to read each. */
public final class InputPlanner {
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
    SourceSettings settings = SourceSettings.of(flags);
    Format given = Format.givenIn(settings);
    List<PlannedInput> plan = new ArrayList<>();
    List<InputFile> others = List.copyOf(partitions.keySet());
    Set<String> foldersOfSets = new HashSet<>();
    for (Format format : given == null ? List.of(Format.values()) : List.of(given)) {
      FileSets sets = format.definition().findSets(others, settings, known, warn);
      plan.addAll(sets.planned());
      foldersOfSets.addAll(sets.folders());
      others = sets.others();
    }
    List<String> passedOver = new ArrayList<>();
    for (InputFile file : others) {
      FileNames.unreadPacking(file)
          .ifPresent(packing -> refusePacked(file, packing, partitions.keySet()));
      boolean looksLikeData =
          !foldersOfSets.contains(file.folder())
              && !FileNames.isNote(file)
              && (given != null || FileNames.isData(file));
      if (!looksLikeData && !named.contains(file.path())) {
        passedOver.add(file.name());
      } else if (!known.hasFile(file)) {
        SourceSettings own =
            SourceSettings.of(Partitions.added(flags, partitions.getOrDefault(file, "")));
        plan.add(new PlannedInput(file, readerOf(file, own), null));
      }
    }
    if (passedOver.size() == partitions.size()) {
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
  private static void refusePacked(InputFile file, String packing, Set<InputFile> all) {
    if (all.stream().noneMatch(other -> file.path().equals(other.path() + "." + packing))) {
      throw new UnusableInputException(
          "%s is compressed with %s, and only gzip is read. Unpack it."
              .formatted(file.path(), packing));
    }
  }

  /** The format of a file that is part of no delivery. It may have to be opened. */
  public static Format formatOf(InputFile file, SourceSettings settings) throws IOException {
    Format settled = formatUnopened(file, settings);
    if (settled != null) {
      return settled;
    }
    FileHead head = new FileHead(file);
    for (Format format : Format.values()) {
      if (format.definition().recognises(head)) {
        return format;
      }
    }
    return formatByName(file, settings);
  }

  /** A planned file's reader, for which the file is opened now if its content decides. */
  public static RowReader chosenReader(PlannedInput input) throws IOException {
    return input.reader() instanceof ByContent undecided
        ? undecided.choose(input.file())
        : input.reader();
  }

  private static RowReader readerOf(InputFile file, SourceSettings settings) {
    Format settled = formatUnopened(file, settings);
    return settled == null ? new ByContent(settings) : settled.definition().reader(file, settings);
  }

  /** Null for what is named like a table, as its rows may be a vendor's, unless flags map them. */
  private static @Nullable Format formatUnopened(InputFile file, SourceSettings settings) {
    if (settings.format() != null) {
      return Format.givenIn(settings);
    }
    Format named = formatByName(file, settings);
    return settings.columns() == null && named.definition() instanceof TableFormat ? null : named;
  }

  private static Format formatByName(InputFile file, SourceSettings settings) {
    return Stream.of(Format.values())
        .filter(format -> format.definition().isNamed(file, settings))
        .findFirst()
        .orElse(Format.CSV);
  }

  /** Leaves it to a worker to open the file and choose its reader. */
  private record ByContent(SourceSettings settings) implements RowReader {
    @Override
    public void read(FileBytes file, RowSink sink) throws IOException {
      choose(file.file()).read(file, sink);
    }

    @Override
    public Cutter cutter(InputFile file) throws IOException {
      return choose(file).cutter(file);
    }

    RowReader choose(InputFile file) throws IOException {
      return formatOf(file, settings).definition().reader(file, settings);
    }
  }
}
