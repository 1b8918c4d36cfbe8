package dev.footfall.products.recommend.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.net.PercentEscaper;
import dev.footfall.folder.internal.Json;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Copies the table into a JSON file for each product, to be served as they are. */
final class StaticFiles {
  private static final int VERSION = 1;
  private static final int LONGEST_NAME = 200;
  private static final int FILES_AT_ONCE = 1_000;

  private final String folder;
  private final Storage storage;

  private record Entry(String otherId, double similarity, int rank) {}

  private record Document(
      int version, String account, String productId, List<Entry> recommendations) {}

  StaticFiles(String folder) {

    this.folder = folder;
    this.storage = Storage.of(folder);
  }

  /**
   * An id as one segment of a path, which needs no escaping in a URL. Any byte but a letter, a
   * digit, {@code -} and {@code _} is a tilde and two hex digits.
   */
  static String segment(String id) {
    String name = new PercentEscaper("-_", false).escape(id).replace('%', '~');
    return name.length() <= LONGEST_NAME ? name : "~~" + DigestUtils.sha256Hex(id);
  }

  /** Replaces each file in one step, and then deletes those of products that are gone. */
  void replaceFrom(String table) throws IOException {
    Set<String> stale = new HashSet<>();
    storage.list(folder).stream()
        .map(InputFile::path)
        .filter(path -> path.substring(folder.length()).matches("/[\\w~-]+/[\\w~-]+\\.json"))
        .forEach(stale::add);
    List<Document> waiting = new ArrayList<>();
    try (ParquetSource row = new ParquetSource(table)) {
      while (row.next()) {
        int rank = (int) row.integer(4);
        if (rank == 1) {
          if (waiting.size() == FILES_AT_ONCE) {
            write(waiting, stale);
          }
          waiting.add(
              new Document(
                  VERSION,
                  requireNonNull(row.text(0)),
                  requireNonNull(row.text(1)),
                  new ArrayList<>()));
        }
        waiting
            .get(waiting.size() - 1)
            .recommendations()
            .add(new Entry(requireNonNull(row.text(2)), row.real(3), rank));
      }
    }
    write(waiting, stale);
    storage.delete(stale);
  }

  private void write(List<Document> documents, Set<String> stale) throws IOException {
    storage.forEach(
        documents,
        document ->
            storage.put(
                pathOf(document),
                new ByteArrayInputStream(Json.MAPPER.writeValueAsBytes(document))));
    documents.forEach(document -> stale.remove(pathOf(document)));
    documents.clear();
  }

  private String pathOf(Document document) {
    return folder
        + "/"
        + segment(document.account())
        + "/"
        + segment(document.productId())
        + ".json";
  }
}
