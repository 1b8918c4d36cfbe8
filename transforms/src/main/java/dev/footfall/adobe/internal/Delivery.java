package dev.footfall.adobe.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.internal.KnownInputs;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The files of one report suite and period in one folder, as far as they were listed. */
final class Delivery {
  private static final List<String> ARCHIVE_ENDINGS = List.of(".tar.gz", ".zip", ".tgz", ".tar");

  private final String folder;
  private final DeliveryName name;
  private final Map<String, InputFile> listed = new TreeMap<>();
  private final Map<String, InputFile> data = new TreeMap<>();
  private final NavigableSet<Integer> parts = new TreeSet<>();

  Delivery(String folder, DeliveryName name) {
    this.folder = folder;
    this.name = name;
  }

  void add(InputFile file, DeliveryName parsed) {
    listed.put(file.name(), file);
    if (parsed.role() == DeliveryName.Role.DATA) {
      data.put(file.name(), file);
      parts.add(parsed.part());
    }
  }

  Collection<InputFile> files() {
    return listed.values();
  }

  /** Whether there is nothing to do, which is told with no file opened. */
  boolean isRead(KnownInputs known) {
    return known.hasDelivery(name.delivery())
        && data.values().stream().allMatch(known::hasFile)
        && !hasLateManifest(known);
  }

  /** Whether the manifest has come after the data was read, which is then still to be checked. */
  private boolean hasLateManifest(KnownInputs known) {
    return listed.containsKey(name.delivery() + ".txt")
        && data.values().stream().anyMatch(known::awaitsManifest);
  }

  /** Whether these are Adobe's files, and not tables that happen to be named for a day. */
  boolean isAdobe() throws IOException {
    return parts.stream().anyMatch(part -> part > 0)
        || data.values().stream().anyMatch(Archives::isArchive)
        || lookupArchive().isPresent()
        || manifest().isPresent();
  }

  /** Checks that the delivery is whole, and says how to read each data file. */
  List<PlannedInput> plan(SourceSettings settings, Consumer<String> warn) throws IOException {
    Damage damage = new Damage(settings.allowDamaged(), warn);
    Map<String, Manifest.Entry> declared = new HashMap<>();
    Optional<Manifest> manifest = manifest();
    if (manifest.isPresent()) {
      check(manifest.get(), damage);
      manifest.get().dataFiles().forEach(entry -> declared.put(entry.name(), entry));
      manifest.get().lookupFiles().forEach(entry -> declared.put(entry.name(), entry));
    } else {
      checkNumbering(damage);
      if (!parts.isEmpty() && parts.last() > 0 && beside(name.delivery() + ".fin").isEmpty()) {
        warn.accept(
            "A delivery in parts has no manifest, so its last parts may be missing. Adobe sends the manifest last: run again when it has come, or switch it on.");
      }
    }
    InputFile lookups = lookupArchive().orElse(null);
    List<PlannedInput> plan = new ArrayList<>();
    for (InputFile file : data.values()) {
      boolean holdsItsOwn = lookups == null && Archives.isArchive(file);
      HitFile hits =
          new HitFile(
              name.suite(),
              holdsItsOwn ? file : lookups,
              declared.get(file.name()),
              lookups == null ? null : declared.get(lookups.name()));
      plan.add(new PlannedInput(file, new AdobeReader(hits, settings), name.delivery()));
    }
    return plan;
  }

  private void check(Manifest manifest, Damage damage) throws IOException {
    String path = manifest.file().path();
    boolean manifestAlone = data.isEmpty();
    Set<String> unlisted = new TreeSet<>(data.keySet());
    long records = 0;
    for (Manifest.Entry entry : manifest.dataFiles()) {
      Optional<InputFile> file = checkPresent(entry, path, damage);
      if (file.isPresent() && manifestAlone) {
        data.put(entry.name(), file.get());
      } else if (file.isPresent() && !unlisted.remove(entry.name())) {
        damage.found(file.get().path() + " is part of the delivery, but --input leaves it out");
      }
      records =
          Math.min(records, entry.records()) < 0 ? Manifest.UNSTATED : records + entry.records();
    }
    for (Manifest.Entry entry : manifest.lookupFiles()) {
      checkPresent(entry, path, damage);
    }
    for (String extra : unlisted) {
      damage.found(
          folder
              + extra
              + " is named like a part of the delivery, but "
              + path
              + " does not list it");
    }
    if (Math.min(records, manifest.totalRecords()) >= 0 && records != manifest.totalRecords()) {
      damage.found(
          "%s gives a total of %d rows, but %d for its files"
              .formatted(path, manifest.totalRecords(), records));
    }
  }

  @CanIgnoreReturnValue
  private Optional<InputFile> checkPresent(Manifest.Entry entry, String manifest, Damage damage)
      throws IOException {
    Optional<InputFile> file = beside(entry.name());
    if (file.isEmpty()) {
      damage.found(folder + entry.name() + " is missing, though " + manifest + " lists it");
    } else if (entry.size() != Manifest.UNSTATED && entry.size() != file.get().size()) {
      damage.found(
          "%s has %d bytes, but its manifest says %d: it is cut short or changed"
              .formatted(file.get().path(), file.get().size(), entry.size()));
    }
    return file;
  }

  private void checkNumbering(Damage damage) {
    if (data.isEmpty()) {
      damage.found(
          listed.values().iterator().next().path() + " has no data file beside it in --input");
    }
    for (int part = 1; !parts.isEmpty() && part < parts.last(); part++) {
      if (!parts.contains(part)) {
        damage.found(
            "%s%02d-%s is missing, though a later part is there"
                .formatted(folder, part, name.delivery()));
      }
    }
  }

  private Optional<Manifest> manifest() throws IOException {
    Optional<InputFile> file = beside(name.delivery() + ".txt");
    return file.isEmpty() ? Optional.empty() : Manifest.read(file.get());
  }

  private Optional<InputFile> lookupArchive() throws IOException {
    for (String ending : ARCHIVE_ENDINGS) {
      Optional<InputFile> archive = beside(name.delivery() + "-lookup_data" + ending);
      if (archive.isPresent()) {
        return archive;
      }
    }
    return Optional.empty();
  }

  private Optional<InputFile> beside(String fileName) throws IOException {
    InputFile file = listed.get(fileName);
    return file != null ? Optional.of(file) : Storage.of(folder).find(folder + fileName);
  }
}
