package dev.footfall.filerun.internal;

import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.FileStarts;
import dev.footfall.source.internal.FileStarts.Relation;
import dev.footfall.source.internal.Partitions;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Of two files where one starts with all of the other, keeps the longer. A shorter new file is
 * skipped, and a shorter one that was read is replaced: its last line may have been cut.
 */
final class GrownFiles {
  /** A sentence for each file that takes the place of one that was read. */
  final List<String> replacements = new ArrayList<>();

  private final InputChanges changes;
  private final FileStarts starts;

  GrownFiles(InputChanges changes) throws IOException {
    this.changes = changes;
    this.starts = startsOf(changes.fresh);
    Set<InputFile> contained =
        starts.contained(
            (one, other) -> !Partitions.differ(changes.flagsOf(one), changes.flagsOf(other)));
    List<LedgerEntry> read = changes.read().toList();
    for (PlannedInput input : List.copyOf(changes.fresh)) {
      if (contained.contains(input.file())) {
        skip(input);
      } else {
        compareWithRead(input, read);
      }
    }
  }

  /** The parts of a delivery are left out: their hits have ids, which show their copies. */
  private static FileStarts startsOf(List<PlannedInput> inputs) throws IOException {
    return new FileStarts(
        inputs.stream().filter(input -> input.delivery() == null).map(PlannedInput::file).toList());
  }

  /** The {@link LedgerEntry#start} of a file that is read now, for the first time or again. */
  @Nullable String keyOf(PlannedInput input) throws IOException {
    String key = starts.keyOf(input.file());
    return key != null ? key : startsOf(List.of(input)).keyOf(input.file());
  }

  private void compareWithRead(PlannedInput input, List<LedgerEntry> read) throws IOException {
    InputFile file = input.file();
    for (LedgerEntry entry : read) {
      boolean samePath = entry.file().path().equals(file.path());
      boolean startsAlike = entry.start() != null && entry.start().equals(starts.keyOf(file));
      if (!(samePath || (startsAlike && changes.sharesPartition(entry, input)))
          || !changes.entries.contains(entry)) {
        continue;
      }
      Optional<InputFile> earlier = samePath ? Optional.empty() : changes.locate(entry);
      Relation relation =
          earlier.isPresent()
              ? FileStarts.compare(file, earlier.get())
              : FileStarts.compare(file, entry.file(), entry.md5());
      if (relation == Relation.LONGER) {
        changes.replace(entry);
        replacements.add(
            "%s has grown%s, and its rows replace those that run %d read."
                .formatted(
                    file.path(), samePath ? "" : " from " + entry.file().path(), entry.run()));
      } else if (relation != Relation.UNRELATED) {
        skip(input);
        return;
      }
    }
  }

  private void skip(PlannedInput input) throws IOException {
    changes.fresh.remove(input);
    changes.noteCopy(input);
  }
}
