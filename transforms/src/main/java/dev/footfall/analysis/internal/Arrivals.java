package dev.footfall.analysis.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.footfall.adobe.internal.AdobeReader;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.InputFile;
import dev.footfall.source.internal.InputListing;
import dev.footfall.source.internal.InputPlanner;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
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

/** Sorts a run's input into what is new, what was read before, and what corrects something. */
final class Arrivals implements KnownInputs {
  /** The ledger's entries, with this run's copies and replacements noted. */
  final List<LedgerEntry> entries;

  /** The files whose content is new. */
  final List<PlannedInput> fresh = new ArrayList<>();

  /** Every planned file by its path, the unchanged parts of a corrected delivery included. */
  final Map<String, PlannedInput> planned = new HashMap<>();

  /** Of each planned file, by its path. */
  private final Map<String, Source> sources = new HashMap<>();

  /** How many of the given files were read before. */
  int skipped;

  /** The earliest run whose rows are no longer right. */
  int firstWrongRun = Integer.MAX_VALUE;

  private final Request request;
  private final Set<InputFile> known = new HashSet<>();
  private final Set<String> deliveries = new HashSet<>();
  private final Map<InputFile, String> digests = new HashMap<>();

  Arrivals(ResultFolder folder, Request request, Consumer<String> warn) throws IOException {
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
      Optional.ofNullable(entry.delivery()).ifPresent(deliveries::add);
    }
    List<PlannedInput> plan = new ArrayList<>();
    Map<Source, List<InputFile>> listings = new LinkedHashMap<>();
    for (Source source : request.sources()) {
      Set<String> named =
          source.inputs().stream().map(Storage::normalize).collect(Collectors.toSet());
      List<InputFile> listed = withoutResults(InputListing.list(source.inputs()), named, folder);
      listings.put(source, listed);
      skipped += (int) listed.stream().filter(this::hasFile).count();
      if (!listed.isEmpty()) {
        for (PlannedInput input :
            InputPlanner.plan(listed, named, request.sourceSettings(source.flags()), this, warn)) {
          if (sources.put(input.file().path(), source) != null) {
            throw new UnusableInputException(
                input.file().path() + " is in two sources. Leave it to one of them.");
          }
          plan.add(input);
        }
      }
    }
    sort(plan);
    for (PlannedInput input : fresh) {
      replaceWhatItCorrects(input);
    }
    Maps.filterKeys(listings, Source::mayDiffer).forEach(this::readAgain);
  }

  /** The flags with which a planned file is to be read. */
  Map<String, String> flagsOf(PlannedInput input) {
    return requireNonNull(sources.get(input.file().path())).flags();
  }

  /** The output folder may lie within the input, or the input within the output folder. */
  private static List<InputFile> withoutResults(
      List<InputFile> listed, Set<String> named, ResultFolder folder) {
    String root = folder.resolve("");
    boolean holdsInput = named.stream().anyMatch(input -> (input + "/").startsWith(root));
    return listed.stream()
        .filter(
            file ->
                !file.path().startsWith(root)
                    || (holdsInput && Staging.runOf(file.path().substring(root.length())) == 0))
        .toList();
  }

  @Override
  public boolean hasFile(InputFile file) {
    return known.contains(file);
  }

  @Override
  public boolean hasDelivery(String delivery) {
    return deliveries.contains(delivery);
  }

  /** Only a file as long as another can be its copy, so few are hashed before they are read. */
  private void sort(List<PlannedInput> plan) throws IOException {
    Map<Long, Integer> sizes = new HashMap<>();
    entries.forEach(entry -> sizes.merge(entry.file().size(), 1, Integer::sum));
    plan.forEach(input -> sizes.merge(input.file().size(), 1, Integer::sum));
    Map<String, PlannedInput> firstWithDigest = new HashMap<>();
    for (PlannedInput input : plan) {
      planned.put(input.file().path(), input);
      if (hasFile(input.file())) {
        continue;
      }
      String md5 = sizes.getOrDefault(input.file().size(), 0) > 1 ? digestOf(input.file()) : null;
      PlannedInput twin = md5 == null ? null : firstWithDigest.putIfAbsent(md5, input);
      if (md5 != null && (wasRead(input, md5) || (twin != null && !areParts(twin, input)))) {
        noteCopy(input, md5);
      } else {
        fresh.add(input);
      }
    }
  }

  /** Content that was replaced stays out, unless it comes back to the path of its replacement. */
  private boolean wasRead(PlannedInput input, String md5) {
    boolean pathIsRead = read().anyMatch(entry -> entry.file().path().equals(input.file().path()));
    return entries.stream()
        .filter(entry -> entry.md5().equals(md5))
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

  private void noteCopy(PlannedInput input, String md5) {
    skipped++;
    entries.removeIf(
        entry ->
            entry.status() == LedgerEntry.Status.COPY
                && entry.file().path().equals(input.file().path()));
    entries.add(
        new LedgerEntry(
            input.file(), md5, input.delivery(), LedgerEntry.Status.COPY, 0, Map.of(), Map.of()));
  }

  private void replaceWhatItCorrects(PlannedInput input) {
    for (int i = 0; i < entries.size(); i++) {
      LedgerEntry entry = entries.get(i);
      boolean samePath = entry.file().path().equals(input.file().path());
      boolean sameDelivery = input.delivery() != null && input.delivery().equals(entry.delivery());
      if (entry.status() != LedgerEntry.Status.READ || !(samePath || sameDelivery)) {
        continue;
      }
      if (!request.rebuild()) {
        throw new UnusableInputException(
            "%s has new content for %s that was already read. Pass --rebuild to take it in place of the old."
                .formatted(
                    input.file().path(),
                    samePath ? "a path" : "the delivery " + input.delivery() + ","));
      }
      if (samePath || isSuperseded(entry, input)) {
        entries.set(i, entry.with(LedgerEntry.Status.REPLACED));
        firstWrongRun = Math.min(firstWrongRun, entry.run());
      }
    }
  }

  /** An old part goes if a new one has its name, or if the new delivery is whole without it. */
  private boolean isSuperseded(LedgerEntry old, PlannedInput correction) {
    boolean isWhole =
        correction.reader() instanceof AdobeReader reader && reader.hits().isOfWholeDelivery();
    boolean isStillPart =
        planned.values().stream()
            .anyMatch(
                part -> areParts(part, correction) && old.md5().equals(digests.get(part.file())));
    return !isStillPart && (isWhole || old.file().name().equals(correction.file().name()));
  }

  /** Known files that are given with other reading flags would give other rows. */
  private void readAgain(Source source, List<InputFile> listed) {
    Set<String> given = new HashSet<>();
    listed.forEach(file -> Optional.ofNullable(digests.get(file)).ifPresent(given::add));
    for (int i = 0; i < entries.size(); i++) {
      LedgerEntry entry = entries.get(i);
      if (entry.status() == LedgerEntry.Status.READ
          && given.contains(entry.md5())
          && !source.changesFrom(entry.flags()).isEmpty()) {
        if (!request.rebuild()) {
          throw new UnusableInputException(
              "%s was read with other flags: %s. Pass --rebuild to read it again, or give only the new files."
                  .formatted(
                      entry.file().path(), String.join("; ", source.changesFrom(entry.flags()))));
        }
        entries.set(i, entry.withFlags(source.flags()));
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
