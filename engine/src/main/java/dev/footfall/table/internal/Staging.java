package dev.footfall.table.internal;

import dev.footfall.source.UnusableInputException;
import java.io.Serializable;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where one attempt at a run writes, and what its files will be called once it commits.
 *
 * @param root the output folder
 * @param run the run's number, from 1
 * @param attempt tells this attempt from any other at the same run
 * @param firstDay the local epoch day before which the folder has expired, if it has
 */
public record Staging(String root, int run, String attempt, @Nullable Integer firstDay)
    implements Serializable {
  public static final String FOLDER = "_tmp";

  private static final Pattern TABLE_FILE =
      Pattern.compile("[a-z_]+/date=[^/]+/run-(\\d{6,9})-[^/]+\\.parquet");
  private static final String OPEN_ENDING = "-open.parquet";

  /** In a folder where nothing has expired. */
  public Staging(String root, int run, String attempt) {
    this(root, run, attempt, null);
  }

  /** A new attempt. */
  public static Staging begin(String root, int run) {
    return new Staging(root, run, UUID.randomUUID().toString());
  }

  /** The same, in a folder whose days before one have expired. */
  public Staging from(@Nullable Integer day) {
    return new Staging(root, run, attempt, day);
  }

  /** Whether a local epoch day has expired, so that no row of it may be read or published. */
  public boolean hasExpired(int day) {
    return firstDay != null && day < firstDay;
  }

  /** The attempt's folder, within the output folder. */
  public String folder() {
    return FOLDER + "/" + run + "-" + attempt;
  }

  /** A path in the attempt's folder that nothing else has, a retry of the same work included. */
  public String newPath() {
    return folder() + "/" + UUID.randomUUID();
  }

  /** The full form of a path within the output folder. */
  public String resolve(String path) {
    return root + "/" + path;
  }

  /** The published path of a table's file. */
  public String tablePath(Partition partition, String part) {
    return String.format(
        Locale.ROOT,
        "%s/run-%06d-%s%s",
        partition.folder(),
        run,
        part,
        partition.open() ? OPEN_ENDING : ".parquet");
  }

  /** The published path of a merged file. It keeps the run of the newest file that went into it. */
  public static String mergedPath(String newest, String part) {
    return String.format(
        Locale.ROOT,
        "%s/run-%06d-merged-%s.parquet",
        newest.substring(0, newest.lastIndexOf('/')),
        runOf(newest),
        part);
  }

  /** The published path of a state file. */
  public String statePath(String part) {
    return String.format(Locale.ROOT, "_state/%06d/%s.state", run, part);
  }

  /** The run whose rows a published file holds; 0 if the path is not that of a table's file. */
  public static int runOf(String path) {
    Matcher name = TABLE_FILE.matcher(path);
    return name.matches() ? Integer.parseInt(name.group(1)) : 0;
  }

  /** The day of a published file of a table. */
  public static LocalDate dayOf(String root, String path) {
    try {
      return LocalDate.parse(path.substring(path.indexOf('=') + 1, path.lastIndexOf('/')));
    } catch (DateTimeParseException e) {
      throw new UnusableInputException(
          "%s/%s is not in a day's folder. Move it out of the table.".formatted(root, path), e);
    }
  }

  /** Whether a file has no rows, and only lets a stream's table be read before it has any. */
  public static boolean isPlaceholder(String path) {
    return path.endsWith("/run-000000-empty.parquet");
  }

  /** Whether a published file is one that the next run replaces. */
  public static boolean isOpen(String path) {
    return path.endsWith(OPEN_ENDING);
  }
}
