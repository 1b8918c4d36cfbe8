package dev.footfall.products.crawl.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.google.common.collect.Iterables;
import dev.footfall.export.internal.Export;
import dev.footfall.folder.internal.Json;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The file of what earlier crawls found: a line with its version, and then a line for each page.
 */
final class CrawlState {
  static final String SUBFOLDER = "_state/";
  static final String EXTENSION = "jsonl";

  private static final int VERSION = 1;

  private record Header(int version) {}

  private CrawlState() {}

  /** The stored pages by their URLs; none if there is no file. */
  static Map<String, StoredPage> read(Export export) throws IOException {
    String path =
        "%s/%s%s-00000.%s".formatted(export.folder(), SUBFOLDER, export.command(), EXTENSION);
    Map<String, StoredPage> pages = new TreeMap<>();
    if (Storage.of(path).find(path).isEmpty()) {
      return pages;
    }
    try (InputStream in = Storage.of(path).open(path);
        JsonParser lines = Json.MAPPER.createParser(in)) {
      ObjectReader reader =
          Json.MAPPER.reader().without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
      int version = reader.readValue(lines, JsonNode.class).path("version").asInt();
      if (version < 1) {
        throw new JsonParseException(lines, "there is no version");
      } else if (version > VERSION) {
        throw new UnusableInputException(path + " is from a newer Footfall. Upgrade Footfall.");
      }
      while (lines.nextToken() != null) {
        StoredPage page = reader.readValue(lines, StoredPage.class);
        pages.put(page.url(), page);
      }
    } catch (JsonProcessingException e) {
      throw new UnusableInputException(
          path + " is damaged. Restore it, or delete it to fetch every page again.", e);
    }
    return pages;
  }

  static void write(String path, Collection<StoredPage> pages) throws IOException {
    writeLines(path, Iterables.concat(List.of(new Header(VERSION)), pages));
  }

  static void writeLines(String path, Iterable<?> values) throws IOException {
    try (Writer out =
        new BufferedWriter(new OutputStreamWriter(Storage.of(path).create(path), UTF_8))) {
      for (Object value : values) {
        out.write(Json.write(value) + "\n");
      }
    }
  }
}
