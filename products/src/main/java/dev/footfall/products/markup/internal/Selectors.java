package dev.footfall.products.markup.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.Json;
import dev.footfall.products.web.internal.NamedHosts;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jsoup.nodes.Document;
import org.jsoup.select.QueryParser;
import org.jsoup.select.Selector;
import org.jspecify.annotations.Nullable;

/**
 * CSS selectors for the pages whose markup leaves something out.
 *
 * @param byHost for each host, or {@code *} for any other, a selector for each column
 */
public record Selectors(Map<String, Map<String, String>> byHost) implements Serializable {
  public static final Selectors NONE = new Selectors(Map.of());

  private static final String ANY_HOST = "*";
  private static final String CONSTANT = "=";
  private static final String SOLD_OUT = "sold_out";
  private static final List<String> COLUMNS =
      List.of(
          "product_id", "name", "description", "image", "price", "currency", "in_stock", SOLD_OUT);
  private static final Pattern PARTS = Pattern.compile("(?s)(.+?)(?:@([\\w:-]+))?");
  private static final String EXAMPLE =
      "Write it like {\"shop.example\": {\"name\": \"h1\", \"price\": \".price\"}}.";

  /** Reads and checks a user's JSON file. */
  public static Selectors read(String path) throws IOException {
    if (Storage.of(path).find(path).isEmpty()) {
      throw new UnusableInputException("There is no file " + path + ". Check --selectors.");
    }
    JsonNode root;
    try {
      root =
          Json.MAPPER
              .reader()
              .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
              .readTree(Storage.of(path).read(path));
    } catch (JsonProcessingException e) {
      String line = e.getLocation() == null ? "" : " on line " + e.getLocation().getLineNr();
      throw new UnusableInputException(path + " is not valid JSON" + line + ". " + EXAMPLE, e);
    }
    Map<String, Map<String, String>> byHost = new TreeMap<>();
    for (Map.Entry<String, JsonNode> site : root.properties()) {
      Optional<String> host =
          site.getKey().equals(ANY_HOST) ? Optional.of(ANY_HOST) : NamedHosts.spell(site.getKey());
      if (host.isEmpty() || host.get().startsWith("*.") || !site.getValue().isObject()) {
        throw new UnusableInputException(
            path + ": " + site.getKey() + " is not a host with selectors. " + EXAMPLE);
      }
      Map<String, String> selectors = new TreeMap<>();
      site.getValue()
          .properties()
          .forEach(
              field ->
                  selectors.put(field.getKey(), checked(path, field.getKey(), field.getValue())));
      byHost.put(host.get(), selectors);
    }
    if (byHost.isEmpty()) {
      throw new UnusableInputException(path + " names no host. " + EXAMPLE);
    }
    return new Selectors(byHost);
  }

  /** A host's selectors, by column. */
  public Map<String, String> of(String host) {
    return byHost.getOrDefault(host, byHost.getOrDefault(ANY_HOST, Map.of()));
  }

  /** The text for a column of the catalogue, on a host's page. */
  @Nullable String find(String host, Document page, String column) {
    if (column.equals("in_stock") && of(host).containsKey(SOLD_OUT)) {
      return find(host, page, SOLD_OUT) == null ? "in stock" : "sold out";
    }
    String selector = of(host).get(column);
    if (selector == null || selector.startsWith(CONSTANT)) {
      return selector == null ? null : selector.substring(CONSTANT.length());
    }
    Matcher parts = PARTS.matcher(selector);
    var found = parts.matches() ? page.selectFirst(parts.group(1)) : null;
    if (found == null) {
      return null;
    } else if (parts.group(2) != null) {
      return found.attr(parts.group(2));
    }
    return found.nameIs("a") && !column.equals("image")
        ? found.text()
        : MicrodataItem.valueOf(found);
  }

  private static String checked(String path, String column, JsonNode selector) {
    if (!COLUMNS.contains(column)) {
      throw new UnusableInputException(
          path
              + ": "
              + column
              + " is not one of "
              + String.join(", ", COLUMNS)
              + "."
              + Spelling.hint(column, COLUMNS));
    }
    String text = selector.isTextual() ? selector.asText().strip() : "";
    try {
      if (!text.startsWith(CONSTANT)) {
        Matcher parts = PARTS.matcher(text);
        QueryParser.parse(parts.matches() ? parts.group(1) : "");
      }
      return text;
    } catch (Selector.SelectorParseException | IllegalArgumentException e) {
      throw new UnusableInputException(
          path + ": " + selector + " for " + column + " is not a CSS selector. " + EXAMPLE, e);
    }
  }
}
