package dev.footfall.snowplow.internal.job;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FileStarts;
import dev.footfall.source.internal.FileStarts.Relation;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * The given files, less those whose content a folder has had.
 *
 * @param copies files that repeat others, or their starts, under a new name or time
 * @param linesRead of each file that has grown, by its path, the lines that earlier runs took
 */
record NewInputs(
    List<InputFile> files,
    Map<InputFile, String> copies,
    Map<String, Long> linesRead,
    FileStarts starts,
    int skipped) {
  private static final long ALL_LINES = Long.MAX_VALUE;

  static NewInputs among(List<InputFile> given, List<LedgerEntry> known, Consumer<String> warnings)
      throws IOException {
    Set<InputFile> listed = known.stream().map(LedgerEntry::file).collect(Collectors.toSet());
    Set<String> paths = listed.stream().map(InputFile::path).collect(Collectors.toSet());
    Set<String> digests =
        known.stream().map(LedgerEntry::md5).collect(Collectors.toCollection(HashSet::new));
    List<InputFile> unlisted = given.stream().filter(file -> !listed.contains(file)).toList();
    Multiset<Long> sizes = HashMultiset.create();
    Iterables.concat(listed, unlisted).forEach(file -> sizes.add(file.size()));
    FileStarts starts = new FileStarts(unlisted);
    Set<InputFile> contained = starts.contained((one, other) -> true);
    List<InputFile> files = new ArrayList<>();
    Map<InputFile, String> copies = new LinkedHashMap<>();
    Map<String, Long> linesRead = new HashMap<>();
    for (InputFile file : unlisted) {
      // Only a file of another's size can be its copy, and so needs reading now.
      String md5 = sizes.count(file.size()) > 1 ? md5(file) : null;
      long lines =
          contained.contains(file) || (md5 != null && !digests.add(md5))
              ? ALL_LINES
              : linesRead(file, starts.keyOf(file), known);
      if (lines == ALL_LINES) {
        copies.put(file, md5 != null ? md5 : md5(file));
      } else {
        files.add(file);
        linesRead.put(file.path(), lines);
      }
    }
    linesRead.values().removeIf(lines -> lines == 0);
    List<String> changed =
        files.stream()
            .map(InputFile::path)
            .filter(path -> paths.contains(path) && !linesRead.containsKey(path))
            .toList();
    if (!changed.isEmpty()) {
      warnings.accept(
          Spelling.few(changed)
              + " had other content in an earlier run, and is read whole. Any records that it still has come out again.");
    }
    return new NewInputs(files, copies, linesRead, starts, given.size() - files.size());
  }

  /** How many of a file's first lines were those of a file that has been read. */
  private static long linesRead(InputFile file, @Nullable String start, List<LedgerEntry> known)
      throws IOException {
    // The latest is the longest, and it alone need be compared with a file that keeps growing.
    for (LedgerEntry entry : Lists.reverse(known)) {
      InputFile earlier = entry.file();
      if (entry.status() != LedgerEntry.Status.READ
          || !(earlier.path().equals(file.path())
              || (start != null && start.equals(entry.start())))) {
        continue;
      }
      boolean isThere = earlier.standsAsListed();
      Relation relation =
          isThere
              ? FileStarts.compare(file, earlier)
              : FileStarts.compare(file, earlier, entry.md5());
      if (relation == Relation.LONGER) {
        try (FileBytes now = new FileBytes(file, count -> {});
            FileBytes before = new FileBytes(isThere ? earlier : file, count -> {})) {
          return equalLines(now.decompressed(), FileStarts.textOf(earlier, before));
        }
      } else if (relation != Relation.UNRELATED) {
        return ALL_LINES;
      }
    }
    return 0;
  }

  /** A last line that was cut is not among them, and so is read again. */
  private static long equalLines(InputStream text, InputStream start) throws IOException {
    FileRecords lines = FileRecords.of(text);
    FileRecords earlier = FileRecords.of(start);
    long count = 0;
    while (earlier.next() && lines.next() && earlier.size() == lines.size()) {
      count++;
    }
    return count;
  }

  private static String md5(InputFile file) throws IOException {
    try (InputStream in = file.open()) {
      return DigestUtils.md5Hex(in);
    }
  }
}
