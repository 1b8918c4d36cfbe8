package dev.footfall.ingest.lake.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.escape.Escaper;
import com.google.common.net.PercentEscaper;
import dev.footfall.folder.internal.Json;
import dev.footfall.stream.internal.StreamFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The files that are published and not yet in their lakes, at {@code
 * _outbox/TENANT/DATASET/date=DAY/NAME}. Publishing is a move within the job's own folder, so it
 * never waits for a lake, and what a lake does not take is parked by being left where it is.
 */
public record Outbox(StreamFolder folder) {
  private static final String FOLDER = "_outbox";
  private static final String NOTES = "_parked";

  /** Ends the name of a mark that a file is to be deleted from its lake. */
  private static final String WITHDRAWN = ".withdrawn";

  private static final Escaper ESCAPER = new PercentEscaper("-_@", /* plusForSpace= */ false);
  private static final Pattern ITEM =
      Pattern.compile(
          FOLDER
              + "/([\\w@%-]+)/([^/]+/date=[^/]+/run-[^/]+-(\\d{1,18})\\.parquet)(\\"
              + WITHDRAWN
              + ")?");

  /**
   * A file that waits.
   *
   * @param path in full
   * @param target its path within the lake
   * @param withdrawn whether it is only a mark, and the target is to be deleted
   */
  public record Item(String tenant, String path, String target, long rows, boolean withdrawn) {}

  /** Why a tenant's files could not be delivered. */
  public record Note(int version, String tenant, String time, String reason) {
    static final int VERSION = 1;
  }

  /** The path, within the job's folder, at which to publish a file. */
  public static String pathOf(String tenant, String target) {
    return FOLDER + "/" + folderOf(tenant) + "/" + target;
  }

  /** One step of a path, whatever the id. */
  static String folderOf(String tenant) {
    return ESCAPER.escape(tenant);
  }

  /** What waits, by tenant. */
  public Map<String, List<Item>> list() throws IOException {
    return folder.list(FOLDER).stream()
        .map(ITEM::matcher)
        .filter(Matcher::matches)
        .map(
            name ->
                new Item(
                    URLDecoder.decode(name.group(1), UTF_8),
                    folder.resolve(name.group()),
                    name.group(2),
                    Long.parseLong(name.group(3)),
                    name.group(4) != null))
        .collect(Collectors.groupingBy(Item::tenant, TreeMap::new, Collectors.toList()));
  }

  /** Marks those of some published files that are tenants', to be deleted from their lakes. */
  public void withdraw(List<String> files) throws IOException {
    folder
        .storage()
        .forEach(
            files.stream().filter(file -> ITEM.matcher(file).matches()).toList(),
            file -> folder.storage().write(folder.resolve(file + WITHDRAWN), new byte[1]));
  }

  /** The notes of the tenants whose last delivery failed. */
  public List<Note> notes() throws IOException {
    List<Note> notes = new ArrayList<>();
    for (String path : folder.list(NOTES)) {
      if (path.endsWith(".json")) {
        folder.read(path, Note.class, Note.VERSION).ifPresent(notes::add);
      }
    }
    return notes;
  }

  void note(String tenant, String reason) throws IOException {
    folder
        .storage()
        .put(
            folder.resolve(noteOf(tenant)),
            new ByteArrayInputStream(
                Json.write(new Note(Note.VERSION, tenant, Instant.now().toString(), reason))
                    .getBytes(UTF_8)));
  }

  void clearNote(String tenant) throws IOException {
    folder.delete(Stream.of(noteOf(tenant)));
  }

  private static String noteOf(String tenant) {
    return NOTES + "/" + folderOf(tenant) + ".json";
  }
}
