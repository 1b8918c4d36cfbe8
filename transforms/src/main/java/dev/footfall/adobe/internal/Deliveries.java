package dev.footfall.adobe.internal;

import dev.footfall.source.internal.FileSets;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Finds the Adobe deliveries among listed files. */
final class Deliveries {
  private final List<PlannedInput> planned = new ArrayList<>();
  private final List<InputFile> others = new ArrayList<>();
  private final Set<String> folders = new HashSet<>();

  private Deliveries() {}

  /** Checks and plans each delivery that has a file not yet read. */
  static FileSets find(
      List<InputFile> files, SourceSettings settings, KnownInputs known, Consumer<String> warn)
      throws IOException {
    Deliveries found = new Deliveries();
    Map<String, Delivery> deliveries = new TreeMap<>();
    for (InputFile file : files) {
      Optional<DeliveryName> name = DeliveryName.parse(file.name());
      if (name.isPresent()) {
        deliveries
            .computeIfAbsent(
                file.folder() + name.get().delivery(),
                key -> new Delivery(file.folder(), name.get()))
            .add(file, name.get());
      } else {
        found.others.add(file);
      }
    }
    for (Delivery delivery : deliveries.values()) {
      if (delivery.isRead(known)) {
        found.folders.add(delivery.files().iterator().next().folder());
      } else if (delivery.files().stream().allMatch(known::hasFile)
          || !(settings.format() != null || settings.header() != null || delivery.isAdobe())) {
        found.others.addAll(delivery.files());
      } else {
        found.folders.add(delivery.files().iterator().next().folder());
        found.planned.addAll(delivery.plan(settings, warn));
      }
    }
    found.dropLooseLookups(settings);
    return new FileSets(found.planned, found.others, found.folders);
  }

  /** An unpacked delivery's lookups are beside its header, and are not data. */
  private void dropLooseLookups(SourceSettings settings) {
    Set<String> unpacked = new HashSet<>();
    for (InputFile file : others) {
      if (file.name().toLowerCase(Locale.ROOT).startsWith("column_headers")) {
        unpacked.add(file.folder());
      }
    }
    others.removeIf(
        file ->
            file.path().equals(settings.header())
                || (unpacked.contains(file.folder()) && Lookups.isLookupFile(file.name())));
  }

  /** Whether a file that is part of no delivery is named as only Adobe's hits are. */
  static boolean isNamedLikeHits(InputFile file) {
    return Archives.isArchive(file) || file.name().toLowerCase(Locale.ROOT).contains("hit_data");
  }
}
