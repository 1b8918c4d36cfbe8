package dev.footfall.pipelines;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.OutputFolder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of {@code crawl} share. Every URL in them is that of a {@link Shop} of theirs. */
abstract class CrawlCase {
  final Shop shop = new Shop();
  final Shop other = new Shop();

  @TempDir Path in;
  @TempDir Path out;

  @AfterEach
  void closeShops() {
    shop.close();
    other.close();
  }

  CommandResult crawl(Object input, String... flags) {
    List<String> arguments =
        new ArrayList<>(List.of("crawl", "--input=" + input, "--output=" + out));
    arguments.addAll(List.of(flags));
    if (arguments.stream().noneMatch(flag -> flag.startsWith("--delay"))) {
      arguments.add("--delay=0");
    }
    return CommandResult.of(arguments);
  }

  Path list(String... lines) throws IOException {
    return Files.write(in.resolve("urls.txt"), List.of(lines));
  }

  List<String> products(String columns) {
    return CommandResult.lines(
            OutputFolder.of(out), "SELECT " + columns + " FROM products ORDER BY ALL")
        .stream()
        .map(this::brief)
        .toList();
  }

  /** Each reject's URL and reason. */
  List<String> rejects() throws IOException {
    List<String> rejects = new ArrayList<>();
    for (String line : Files.readAllLines(out.resolve("products/_rejects/products-00000.jsonl"))) {
      JsonNode reject = new ObjectMapper().readTree(line);
      rejects.add(brief(reject.get("url").asText()) + " " + reject.get("reason").asText());
    }
    return rejects;
  }

  static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream stream = new GZIPOutputStream(packed)) {
      stream.write(bytes);
    }
    return packed.toByteArray();
  }

  private String brief(String text) {
    return text.replace(shop.url(""), "").replace(other.url(""), "other");
  }
}
