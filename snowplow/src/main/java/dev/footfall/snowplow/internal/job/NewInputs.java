package dev.footfall.snowplow.internal.job;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.source.internal.InputFile;
import dev.footfall.source.internal.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The given files, less those whose content a folder has had.
 *
 * @param copies files that repeat others under a new name or time
 */
record NewInputs(List<InputFile> files, Map<InputFile, String> copies, int skipped) {
  static NewInputs among(List<InputFile> given, List<LedgerEntry> known, Consumer<String> warnings)
      throws IOException {
    Set<InputFile> listed = known.stream().map(LedgerEntry::file).collect(Collectors.toSet());
    Set<String> paths = listed.stream().map(InputFile::path).collect(Collectors.toSet());
    Set<String> digests =
        known.stream().map(LedgerEntry::md5).collect(Collectors.toCollection(HashSet::new));
    List<InputFile> unlisted = given.stream().filter(file -> !listed.contains(file)).toList();
    Multiset<Long> sizes = HashMultiset.create();
    Iterables.concat(listed, unlisted).forEach(file -> sizes.add(file.size()));

    List<InputFile> files = new ArrayList<>();
    Map<InputFile, String> copies = new LinkedHashMap<>();
    for (InputFile file : unlisted) {
      // Only a file of another's size can be its copy, and so needs reading now.
      String md5 = sizes.count(file.size()) > 1 ? md5(file) : null;
      if (md5 != null && !digests.add(md5)) {
        copies.put(file, md5);
      } else {
        files.add(file);
      }
    }
    List<String> changed = files.stream().map(InputFile::path).filter(paths::contains).toList();
    if (!changed.isEmpty()) {
      warnings.accept(
          Spelling.few(changed)
              + " had other content in an earlier run, and is read whole. Any records that it still has come out again.");
    }
    return new NewInputs(files, copies, given.size() - files.size());
  }

  private static String md5(InputFile file) throws IOException {
    try (InputStream in = file.open()) {
      return DigestUtils.md5Hex(in);
    }
  }
}
