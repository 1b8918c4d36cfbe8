package dev.footfall.benchmarks;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Row;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;

/** Generated Adobe feeds, kept on disk because making one takes about as long as reading it. */
final class Feeds {
  private static final AdobeFeed WIDE = AdobeFeed.create().wide();

  private final Path cache;
  private final String generatorVersion = fingerprint();

  Feeds(Path cache) {
    this.cache = cache;
  }

  /** One day of full-width hits in eight parts. */
  Path wide(int hits) throws IOException {
    return cached("wide-" + hits, WIDE.withParts(8), Traffic.adobe().withHits(hits).withDays(1));
  }

  /** One day, counted from 1, of several equal days. Its width changes no result. */
  Path day(int hitsPerDay, int days, int day, boolean wide) throws IOException {
    Traffic traffic = Traffic.adobe().withHits((long) hitsPerDay * days).withDays(days);
    String name = (wide ? "wide-" : "narrow-") + days + "x" + hitsPerDay + "-day-" + day;
    return cached(name, (wide ? WIDE : AdobeFeed.create()).withParts(2), traffic.day(day - 1));
  }

  /** Narrow hits, a delivery a day. */
  Path history(int hits, int days) throws IOException {
    Traffic traffic = Traffic.adobe().withHits(hits).withDays(days);
    return cached("narrow-" + hits + "-in-" + days + "-days", AdobeFeed.create(), traffic);
  }

  /** One day of narrow hits that all belong to one visitor. */
  Path oneVisitor(int hits) throws IOException {
    Traffic traffic = Traffic.adobe().withHits(hits).withDays(1).withOneVisitor();
    return cached("one-visitor-" + hits, AdobeFeed.create().withParts(4), traffic);
  }

  /** Where other generated input is kept. */
  Path resolve(String name) {
    return cache.resolve(name);
  }

  private Path cached(String name, AdobeFeed form, Iterable<Row> rows) throws IOException {
    Path feed = cache.resolve(name + "-" + generatorVersion);
    if (!Files.isDirectory(feed)) {
      System.err.println("Generating " + feed);
      Path unfinished = feed.resolveSibling(feed.getFileName() + ".part");
      Folders.delete(unfinished);
      form.write(Files.createDirectories(unfinished), rows);
      Files.move(unfinished, feed);
    }
    return feed;
  }

  /** Changes when the generator does, so that a stale feed is never measured. */
  private static String fingerprint() {
    CRC32 sum = new CRC32();
    Traffic.adobe().forEach(row -> sum.update(WIDE.line(row)));
    return "%08x".formatted(sum.getValue());
  }
}
