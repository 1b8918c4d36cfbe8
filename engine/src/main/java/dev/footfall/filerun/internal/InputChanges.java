package dev.footfall.filerun.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.folder.internal.FileRows;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.format.internal.Format;
import dev.footfall.format.internal.InputPlanner;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.InputListing;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.Partitions;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sorts a run's input into what is new, what was read before, and what corrects something. */
final class InputChanges implements KnownInputs {
  /** The ledger's entries, with this run's copies and replacements noted. */
  final List<LedgerEntry> entries;

  /** The files whose content is new. */
  final List<PlannedInput> fresh = new ArrayList<>();

  /** Every planned file by its path, the unchanged parts of a corrected delivery included. */
  final Map<String, PlannedInput> planned = new HashMap<>();

  /** Of each planned file, by its path. */
  private final Map<String, Source> sources = new HashMap<>();

  /** The files of each source, with their partitions. */
  private final Map<Source, Map<InputFile, String>> listings = new LinkedHashMap<>();

  /** A sentence for each file that a correction or a newer export has replaced. */
  final List<String> superseded = new ArrayList<>();

  /** The entries that were replaced in this run, and whose rows are to go. */
  final List<LedgerEntry> replaced = new ArrayList<>();

  /** The paths of the files that are to be read again, with other flags. */
  final Set<String> misread = new HashSet<>();

  /** By its path, what was read before each file that is taken for its correction unasked. */
  private final Map<String, LedgerEntry> presumed = new HashMap<>();

  /** How many of the given files were read before. */
  int skipped;

  /** The earliest run whose rows are no longer right. */
  int firstWrongRun = Integer.MAX_VALUE;

  /** The files that start with others. */
  final GrownFiles grown;

  private final Request request;
  private final Set<InputFile> known = new HashSet<>();
  private final Set<InputFile> unchecked = new HashSet<>();
  private final Set<String> deliveries = new HashSet<>();
  private final Map<InputFile, String> digests = new HashMap<>();

  InputChanges(ResultFolder folder, Request request, KeptStates states, Consumer<String> warn)
      throws IOException {
    this.request = request;
    this.entries = new ArrayList<>(folder.ledger().inputs());
    Set<String> readPaths = read().map(entry -> entry.file().path()).collect(Collectors.toSet());
    for (LedgerEntry entry : entries) {
      // A replaced file that is put back over its replacement is a correction again.
      if (entry.status() != LedgerEntry.Status.REPLACED
          || !readPaths.contains(entry.file().path())) {
        known.add(entry.file());
        digests.put(entry.file(), entry.md5());
      }
      if (entry.status() == LedgerEntry.Status.READ && entry.awaitsManifest()) {
        unchecked.add(entry.file());
      }
      Optional.ofNullable(entry.delivery()).ifPresent(deliveries::add);
    }
    List<PlannedInput> plan = new ArrayList<>();
    for (Source source : request.sources()) {
      Set<String> named =
          source.inputs().stream().map(Storage::normalize).collect(Collectors.toSet());
      Map<InputFile, String> listed =
          withoutResults(InputListing.withPartitions(source.inputs()), named, folder);
      listings.put(source, listed);
      skipped += (int) listed.keySet().stream().filter(this::hasFile).count();
      if (!listed.isEmpty()) {
        for (PlannedInput input :
            InputPlanner.plan(
                listed, named, Source.merge(request.flags(), source.flags()), this, warn)) {
          if (sources.put(input.file().path(), source) != null) {
            throw new UnusableInputException(
                input.file().path() + " is in two sources. Leave it to one of them.");
          }
          plan.add(input);
        }
      }
    }
    sort(plan);
    checkLateManifests(warn);
    this.grown = new GrownFiles(this);
    int reach = states.reach();
    for (PlannedInput input : List.copyOf(fresh)) {
      if (request.takesLateRows()
          && read().anyMatch(entry -> entry.run() <= reach && corrects(input, entry))) {
        fresh.remove(input);
        warn.accept(
            "%s corrects rows that are older than every kept state, and is not read. %s"
                .formatted(input.file().path(), states.remedy())
                .strip());
      }
    }
    fresh.forEach(this::replaceWhatItCorrects);
    Maps.filterKeys(listings, Source::mayDiffer).forEach(this::readAgain);
  }

  /** The flags with which a planned file is to be read. */
  Map<String, String> flagsOf(InputFile file) {
    Source source = requireNonNull(sources.get(file.path()));
    return Partitions.added(
        source.flags(), requireNonNull(listings.get(source)).getOrDefault(file, ""));
  }

  /** The given files that hold data, the new ones first. */
  List<Request.Input> inputs() {
    List<Request.Input> inputs = new ArrayList<>();
    fresh.forEach(
        input ->
            inputs.add(
                inputOf(
                    requireNonNull(sources.get(input.file().path())),
                    input.file(),
                    input.delivery())));
    listings.forEach(
        (source, listed) ->
            entries.stream()
                .filter(entry -> hasFile(entry.file()) && listed.containsKey(entry.file()))
                .forEach(entry -> inputs.add(inputOf(source, entry.file(), entry.delivery()))));
    return inputs;
  }

  Request.Input inputOf(Source source, InputFile file, @Nullable String delivery) {
    return new Request.Input(
        source,
        () ->
            delivery != null
                ? Format.ofDelivery(delivery)
                : InputPlanner.formatOf(file, request.sourceSettings(source.flags())),
        /* isTopic= */ false);
  }

  /** The output folder may lie within the input, or the input within the output folder. */
  private static Map<InputFile, String> withoutResults(
      Map<InputFile, String> listed, Set<String> named, ResultFolder folder) {
    String root = folder.resolve("");
    boolean holdsInput = named.stream().anyMatch(input -> (input + "/").startsWith(root));
    return Maps.filterKeys(
        listed,
        file ->
            !file.path().startsWith(root)
                || (holdsInput && Staging.runOf(file.path().substring(root.length())) == 0));
  }

  @Override
  public boolean hasFile(InputFile file) {
    return known.contains(file);
  }

  @Override
  public boolean hasDelivery(String delivery) {
    return deliveries.contains(delivery);
  }

  @Override
  public boolean awaitsManifest(InputFile file) {
    return unchecked.contains(file);
  }

  /** The planner has checked the parts' names and sizes, and the ledger has their digests. */
  private void checkLateManifests(Consumer<String> warn) {
    for (int i = 0; i < entries.size(); i++) {
      LedgerEntry entry = entries.get(i);
      PlannedInput input = planned.get(entry.file().path());
      if (input != null
          && entry.awaitsManifest()
          && entry.file().equals(input.file())
          && input.reader() instanceof AdobeReader reader
          && reader.hasManifest()) {
        reader.checkDigest(entry.file(), entry.md5(), warn);
        entries.set(i, entry.checked());
      }
    }
  }

  /** Only a file as long as another can be its copy, so few are hashed before they are read. */
  private void sort(List<PlannedInput> plan) throws IOException {
    Map<Long, Integer> sizes = new HashMap<>();
    entries.forEach(entry -> sizes.merge(entry.file().size(), 1, Integer::sum));
    plan.forEach(input -> sizes.merge(input.file().size(), 1, Integer::sum));
    Multimap<String, PlannedInput> freshByDigest = ArrayListMultimap.create();
    for (PlannedInput input : plan) {
      planned.put(input.file().path(), input);
      if (hasFile(input.file())) {
        continue;
      }
      String md5 = sizes.getOrDefault(input.file().size(), 0) > 1 ? digestOf(input.file()) : null;
      if (md5 != null && (wasRead(input, md5) || repeats(input, freshByDigest.get(md5)))) {
        noteCopy(input);
      } else {
        fresh.add(input);
        Optional.ofNullable(md5).ifPresent(digest -> freshByDigest.put(digest, input));
      }
    }
  }

  private boolean repeats(PlannedInput input, Collection<PlannedInput> equalFiles) {
    return equalFiles.stream()
        .anyMatch(
            twin ->
                !areParts(twin, input)
                    && !Partitions.differ(flagsOf(twin.file()), flagsOf(input.file())));
  }

  /** Whether a file with an entry's bytes would have its rows: not in another partition. */
  boolean sharesPartition(LedgerEntry entry, PlannedInput input) {
    return !Partitions.differ(entry.flags(), flagsOf(input.file()));
  }

  /** Content that was replaced stays out, unless it comes back to the path of its replacement. */
  private boolean wasRead(PlannedInput input, String md5) {
    boolean pathIsRead = read().anyMatch(entry -> entry.file().path().equals(input.file().path()));
    return entries.stream()
        .filter(entry -> entry.md5().equals(md5) && sharesPartition(entry, input))
        .anyMatch(
            entry ->
                entry.status() == LedgerEntry.Status.READ
                    || (entry.status() == LedgerEntry.Status.REPLACED && !pathIsRead));
  }

  /** A manifest counts both of two equal parts, so both are read, and their hits are duplicates. */
  private static boolean areParts(PlannedInput one, PlannedInput other) {
    return one.delivery() != null
        && one.delivery().equals(other.delivery())
        && one.file().folder().equals(other.file().folder());
  }

  /** Skips a file whose rows are all in another. */
  void noteCopy(PlannedInput input) throws IOException {
    skipped++;
    entries.removeIf(
        entry ->
            entry.status() == LedgerEntry.Status.COPY
                && entry.file().path().equals(input.file().path()));
    entries.add(LedgerEntry.copy(input.file(), digestOf(input.file()), input.delivery()));
  }

  /** Takes an entry's rows out of the tables. */
  void replace(LedgerEntry entry) {
    entries.set(entries.indexOf(entry), entry.with(LedgerEntry.Status.REPLACED));
    replaced.add(entry);
    firstWrongRun = Math.min(firstWrongRun, entry.run());
  }

  private void replaceWhatItCorrects(PlannedInput input) {
    for (int i = 0; i < entries.size(); i++) {
      LedgerEntry entry = entries.get(i);
      if (entry.status() == LedgerEntry.Status.READ
          && input.reader().supersedes(input, entry.file(), entry.delivery())
          && !isStillPart(entry, input)) {
        replace(entry);
        superseded.add(
            "%s takes the place of %s.".formatted(input.file().path(), entry.file().path()));
        continue;
      }
      if (entry.status() != LedgerEntry.Status.READ || !corrects(input, entry)) {
        continue;
      }
      boolean samePath = entry.file().path().equals(input.file().path());
      String what = samePath ? "a path" : "the delivery " + input.delivery() + ",";
      if (!request.takesLateRows()) {
        throw new UnusableInputException(
            "%s has new content for %s that was already read. Pass --rebuild to take it in place of the old."
                .formatted(input.file().path(), what));
      }
      if (samePath || isSuperseded(entry, input)) {
        replace(entry);
        superseded.add(
            samePath
                ? "%s has changed, and its rows replace those that run %d read."
                    .formatted(input.file().path(), entry.run())
                : "%s takes the place of %s.".formatted(input.file().path(), entry.file().path()));
        if (input.delivery() == null && !request.rebuild()) {
          presumed.put(input.file().path(), entry);
        }
      }
    }
  }

  /** A further part of a delivery corrects nothing. */
  private boolean corrects(PlannedInput input, LedgerEntry entry) {
    boolean sameDelivery = input.delivery() != null && input.delivery().equals(entry.delivery());
    return entry.file().path().equals(input.file().path())
        || (sameDelivery && !isStillPart(entry, input));
  }

  /** Refuses to drop a file's rows for those of another time, such as the next day's export. */
  void checkIsCorrection(InputFile file, FileRows.@Nullable Span span) {
    LedgerEntry entry = presumed.get(file.path());
    if (entry == null) {
      return;
    }
    FileRows old = entry.rows();
    if (old == null || (old.span() != null && (span == null || !span.mayCorrect(old.span())))) {
      throw new UnusableInputException(
          "%s has new content for a path that was already read, and its rows may be of another time than the old ones. Give it a new name to add them, or pass --rebuild to take them in place of the old."
              .formatted(file.path()));
    }
  }

  /** An old part goes if a new one has its name, or if the new delivery is whole without it. */
  private static boolean isSuperseded(LedgerEntry old, PlannedInput correction) {
    boolean isWhole =
        correction.reader() instanceof AdobeReader reader && reader.hits().isOfWholeDelivery();
    return isWhole || old.file().name().equals(correction.file().name());
  }

  private boolean isStillPart(LedgerEntry old, PlannedInput newPart) {
    return planned.values().stream()
        .anyMatch(part -> areParts(part, newPart) && old.md5().equals(digests.get(part.file())));
  }

  /** Known files that are given with other reading flags would give other rows. */
  private void readAgain(Source source, Map<InputFile, String> listed) {
    Multimap<String, String> partitionsByDigest = HashMultimap.create();
    listed.forEach(
        (file, partition) ->
            Optional.ofNullable(digests.get(file))
                .ifPresent(md5 -> partitionsByDigest.put(md5, partition)));
    for (int i = 0; i < entries.size(); i++) {
      LedgerEntry entry = entries.get(i);
      if (entry.status() == LedgerEntry.Status.READ
          && partitionsByDigest.get(entry.md5()).stream()
              .anyMatch(
                  partition ->
                      !Partitions.differ(entry.flags(), Partitions.added(Map.of(), partition)))
          && !source.changesFrom(entry.flags()).isEmpty()) {
        if (!request.rebuild()) {
          throw new UnusableInputException(
              "%s was read with other flags: %s. Pass --rebuild to read it again, or give only the new files."
                  .formatted(
                      entry.file().path(), String.join("; ", source.changesFrom(entry.flags()))));
        }
        entries.set(
            i,
            entry.withFlags(
                Partitions.added(source.flags(), entry.flags().getOrDefault(Partitions.FLAG, ""))));
        misread.add(entry.file().path());
        firstWrongRun = Math.min(firstWrongRun, entry.run());
      }
    }
  }

  /** The entries whose rows are in the tables. */
  Stream<LedgerEntry> read() {
    return entries.stream().filter(entry -> entry.status() == LedgerEntry.Status.READ);
  }

  /** Where an entry's content is now: at its own path, or at that of a copy. */
  Optional<InputFile> locate(LedgerEntry entry) throws IOException {
    Set<String> paths = new LinkedHashSet<>(List.of(entry.file().path()));
    entries.stream()
        .filter(
            other -> other.status() == LedgerEntry.Status.COPY && other.md5().equals(entry.md5()))
        .forEach(copy -> paths.add(copy.file().path()));
    for (String path : paths) {
      Optional<InputFile> file = Storage.of(path).find(path);
      if (file.isPresent()
          && file.get().size() == entry.file().size()
          && digestOf(file.get()).equals(entry.md5())) {
        return file;
      }
    }
    return Optional.empty();
  }

  private String digestOf(InputFile file) throws IOException {
    String md5 = digests.get(file);
    if (md5 == null) {
      try (FileBytes bytes = new FileBytes(file, count -> {})) {
        md5 = bytes.md5();
      }
      digests.put(file, md5);
    }
    return md5;
  }
}
