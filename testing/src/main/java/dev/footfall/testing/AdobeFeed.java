package dev.footfall.testing;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.testing.internal.feed.AdobeTime;
import dev.footfall.testing.internal.feed.Archives;
import dev.footfall.testing.internal.feed.DeliveryWriter;
import dev.footfall.testing.internal.feed.FeedColumns;
import dev.footfall.testing.internal.feed.HitEncoder;
import dev.footfall.testing.internal.feed.Runs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Writes Adobe hits in the forms in which Adobe delivers them. Immutable; the same rows give the
 * same bytes. Rows are read once, and need not fit in memory.
 *
 * <pre>{@code
 * AdobeFeed.create().withPackaging(Packaging.ZIP).hourly().write(folder, Traffic.adobe());
 * }</pre>
 */
public final class AdobeFeed {
  /** How a delivery's files are put together. */
  public enum Packaging {
    /** Numbered {@code .tsv.gz} parts, and the lookups in a {@code .tar.gz}. */
    GZIP_PARTS,
    /** Numbered {@code .zip} parts, and the lookups in another. */
    ZIP_PARTS,
    /** Hits and lookups in one {@code .tar.gz}. */
    TAR_GZ,
    /** Hits and lookups in one {@code .zip}. */
    ZIP
  }

  private static final class Settings {
    Packaging packaging = Packaging.GZIP_PARTS;
    int parts = 1;
    boolean hourly;
    boolean wide;
    boolean manifest = true;
    final SortedSet<String> filled = FeedColumns.narrow();
    final Set<String> dropped = new TreeSet<>();

    Settings copy() {
      Settings copy = new Settings();
      copy.packaging = packaging;
      copy.parts = parts;
      copy.hourly = hourly;
      copy.wide = wide;
      copy.manifest = manifest;
      copy.filled.addAll(filled);
      copy.dropped.addAll(dropped);
      return copy;
    }
  }

  private final Settings settings;
  private final HitEncoder encoder;

  private AdobeFeed(Settings settings) {
    this.settings = settings;
    encoder = new HitEncoder(settings.filled, settings.dropped, settings.wide);
  }

  /** Daily deliveries of one gzipped part, with a manifest and the 30 columns of generated hits. */
  public static AdobeFeed create() {
    return new AdobeFeed(new Settings());
  }

  /** Packs deliveries another way. */
  public AdobeFeed withPackaging(Packaging packaging) {
    return with(next -> next.packaging = packaging);
  }

  /** Deals each multi-file delivery's rows into this many parts, or fewer if rows run out. */
  public AdobeFeed withParts(int parts) {
    if (parts < 1 || parts > 99) {
      throw new IllegalArgumentException("parts must be from 1 to 99, not " + parts);
    }
    return with(next -> next.parts = parts);
  }

  /** Makes a delivery for each hour. */
  public AdobeFeed hourly() {
    return with(next -> next.hourly = true);
  }

  /** Pads rows to 1,200 columns and about 2.5 KB with values that change no result. */
  public AdobeFeed wide() {
    return with(next -> next.wide = true);
  }

  /** Writes no manifest. */
  public AdobeFeed withoutManifest() {
    return with(next -> next.manifest = false);
  }

  /** Adds columns that hand-built rows fill. A row with a column not named is refused. */
  public AdobeFeed withColumns(String... columns) {
    return with(next -> next.filled.addAll(List.of(columns)));
  }

  /** Leaves columns out of the files, whether or not rows have them. */
  public AdobeFeed withoutColumns(String... columns) {
    return with(next -> next.dropped.addAll(List.of(columns)));
  }

  private AdobeFeed with(Consumer<Settings> change) {
    Settings next = settings.copy();
    change.accept(next);
    return new AdobeFeed(next);
  }

  /**
   * Writes a delivery for each suite ({@code username}) and period ({@code date_time}), and returns
   * the files. A collection may be in any order; other rows must come period by period, as {@link
   * Traffic}'s do.
   */
  public List<Path> write(Path folder, Iterable<Row> rows) throws IOException {
    Iterator<Row> ordered =
        rows instanceof Collection<Row> collection
            ? collection.stream().sorted(Comparator.comparing(this::deliveryOf)).iterator()
            : rows.iterator();
    List<Path> files = new ArrayList<>();
    Set<String> written = new HashSet<>();
    Runs runs = new Runs(ordered, this::deliveryOf);
    while (runs.nextRun()) {
      if (!written.add(runs.key())) {
        throw new IllegalArgumentException("The rows of " + runs.key() + " are not together");
      }
      files.addAll(writer().write(folder, runs.key(), runs));
    }
    return files;
  }

  /** Writes the rows, whatever their times, as {@link Row#SUITE}'s delivery for one period. */
  public List<Path> writeDelivery(Path folder, LocalDateTime period, Iterable<Row> rows)
      throws IOException {
    return writer().write(folder, name(Row.SUITE, AdobeTime.format(period)), rows.iterator());
  }

  /** Writes a bare hit file, gzipped if its name ends in {@code .gz}. */
  public Path writeHits(Path file, Iterable<Row> rows) throws IOException {
    return writeLines(file, new byte[0], rows);
  }

  /** Writes a bare hit file whose first row is the header. */
  public Path writeHitsWithHeader(Path file, Iterable<Row> rows) throws IOException {
    return writeLines(file, encoder.header(), rows);
  }

  /** Writes the header alone, as {@code column_headers.tsv} holds it. */
  public Path writeHeader(Path file) throws IOException {
    return writeHitsWithHeader(file, List.of());
  }

  /** The header's names, in order. */
  public List<String> columns() {
    return encoder.columns();
  }

  /** One hit with its escapes and without a final newline, as a Kafka record holds it. */
  public byte[] line(Row row) {
    byte[] line = encoder.line(row);
    return Arrays.copyOf(line, line.length - 1);
  }

  private Path writeLines(Path file, byte[] header, Iterable<Row> rows) throws IOException {
    try (OutputStream out = Archives.create(file)) {
      out.write(header);
      for (Row row : rows) {
        out.write(encoder.line(row));
      }
    }
    return file;
  }

  private DeliveryWriter writer() {
    return new DeliveryWriter(encoder, settings.packaging, settings.parts, settings.manifest);
  }

  private String deliveryOf(Row row) {
    return name(
        requireNonNullElse(row.get("username"), Row.SUITE),
        requireNonNull(row.get("date_time"), "date_time"));
  }

  private String name(String suite, String dateTime) {
    String day = dateTime.substring(0, 10);
    return settings.hourly
        ? suite + "_" + day.replace("-", "") + "-" + dateTime.substring(11, 13) + "0000"
        : suite + "_" + day;
  }
}
