package dev.footfall.export.internal;

import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.NoSuchFileException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * One attempt at a set of files that replaces an earlier set. Nothing is touched until every new
 * file is written, and {@code _SUCCESS} is absent while they are moved into place.
 *
 * @param folder where the files go
 * @param command what each file's name starts with, by which others' files are left alone
 * @param attempt tells this attempt from any other
 */
public record Export(String folder, String command, String attempt) implements Serializable {
  private static final String MARKER = "_SUCCESS";

  /**
   * A written file that is not yet in place.
   *
   * @param path where it is
   * @param order its place among the files of its kind
   * @param subfolder empty, or a name and a slash
   * @param extension without its dot
   */
  public record Part(String path, int order, String subfolder, String extension)
      implements Serializable {}

  /** Begins an attempt, which writes nothing yet. */
  public static Export begin(String folder, String command) throws IOException {
    String root = Storage.folder(folder);
    return new Export(root, command, UUID.randomUUID().toString());
  }

  /** A staged path that nothing else has, a retry of the same work included. */
  public String newPath() {
    return staging() + "/" + attempt + "/" + UUID.randomUUID();
  }

  /** Puts the parts in place of the command's earlier files. */
  public void publish(List<Part> parts) throws IOException {
    Storage storage = Storage.of(folder);
    Pattern ownName = Pattern.compile("(_[a-z]+/)?" + command + "-\\d{5,}\\.[a-z]+");
    Set<String> stale = new TreeSet<>();
    for (InputFile file : storage.list(folder)) {
      if (ownName.matcher(file.path().substring(folder.length() + 1)).matches()) {
        stale.add(file.path());
      }
    }
    storage.delete(List.of(folder + "/" + MARKER));
    Map<String, Integer> counts = new HashMap<>();
    for (Part part : parts.stream().sorted(Comparator.comparingInt(Part::order)).toList()) {
      int number = counts.merge(part.subfolder(), 1, Integer::sum) - 1;
      String target =
          String.format(
              Locale.ROOT,
              "%s/%s%s-%05d.%s",
              folder,
              part.subfolder(),
              command,
              number,
              part.extension());
      if (!StagedFiles.move(part.path(), target)) {
        throw new NoSuchFileException(part.path());
      }
      stale.remove(target);
    }
    storage.delete(stale);
    storage.write(folder + "/" + MARKER, new byte[0]);
    // With it goes whatever a killed attempt left.
    StagedFiles.discard(staging());
  }

  /** Deletes what this attempt staged and did not publish. */
  public void discard() {
    StagedFiles.discard(staging() + "/" + attempt);
  }

  private String staging() {
    return folder + "/_" + command + "-staging";
  }
}
