package dev.footfall.serving.internal.files;

import com.google.common.collect.ImmutableListMultimap;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The files of a served table.
 *
 * @param byDay in order of epoch day; all under day 0 if the table has no days
 * @param settled false while some files may be of one run, and some of another
 */
public record TableFiles(
    String folder, ImmutableListMultimap<Long, InputFile> byDay, boolean settled) {
  static final TableFiles NONE = new TableFiles("", ImmutableListMultimap.of(), true);

  private static final Pattern DAILY =
      Pattern.compile("\\w+/date=(\\d{4}-\\d\\d-\\d\\d)/[^._/][^/]*\\.parquet");
  private static final Pattern WHOLE = Pattern.compile("\\w+/[^._/][^/]*\\.parquet");

  static TableFiles list(PublishedFolder folder, ServedTable table) throws IOException {
    String path = folder.root() + "/" + table.label();
    Map<String, InputFile> files = folder.files(table.label());
    ImmutableListMultimap.Builder<Long, InputFile> byDay = ImmutableListMultimap.builder();
    files.forEach(
        (name, file) -> {
          Matcher parts = (table.isDaily() ? DAILY : WHOLE).matcher(name);
          if (parts.matches()) {
            byDay.put(table.isDaily() ? day(parts.group(1), file) : 0, file);
          }
        });
    return new TableFiles(path, byDay.build(), table.isDaily() || isSettled(path, files));
  }

  private static long day(String text, InputFile file) {
    try {
      return LocalDate.parse(text).toEpochDay();
    } catch (DateTimeParseException e) {
      throw new UnusableInputException(file.folder() + " is not a day's. Rename or remove it.", e);
    }
  }

  /** An export takes its marker away while it replaces files. Other tools may never write one. */
  private static boolean isSettled(String path, Map<String, InputFile> files) throws IOException {
    String marker = path + "/_SUCCESS";
    Optional<InputFile> listed =
        files.values().stream().filter(file -> file.path().equals(marker)).findAny();
    return listed.isPresent()
        ? listed.equals(Storage.of(marker).find(marker))
        : files.keySet().stream().noneMatch(name -> name.contains("-staging/"));
  }

  /** All of them. */
  public List<InputFile> all() throws ChangedException {
    if (!settled) {
      throw new ChangedException(folder);
    }
    return byDay.values().asList();
  }
}
