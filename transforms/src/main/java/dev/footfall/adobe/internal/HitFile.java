package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of hits and what came with it.
 *
 * @param suite the report suite, if the name gives it
 * @param lookupArchive where the header and lookups are; with none, they are beside the file
 * @param declared what a manifest says of the file
 * @param declaredLookup what a manifest says of the lookup archive
 */
public record HitFile(
    @Nullable String suite,
    @Nullable InputFile lookupArchive,
    Manifest.@Nullable Entry declared,
    Manifest.@Nullable Entry declaredLookup)
    implements Serializable {

  static final String HEADER_FILE = "column_headers.tsv";

  /** A file that is part of no delivery. */
  public static HitFile bare(InputFile file) {
    return new HitFile(null, Archives.isArchive(file) ? file : null, null, null);
  }

  /** Whether it is known that the delivery has no parts but those that were planned. */
  public boolean isOfWholeDelivery() {
    return declared != null
        || (lookupArchive != null && !lookupArchive.name().contains("-lookup_data"));
  }

  /**
   * Shows every row to a handler, and checks the file against its manifest.
   *
   * @param handlers picks its columns from the feed, and gives what takes each row
   */
  public void read(
      FileBytes bytes,
      SourceSettings settings,
      Consumer<String> warn,
      Function<ColumnPicker, Consumer<HitRow>> handlers)
      throws IOException {
    Damage damage = new Damage(settings.allowDamaged(), warn);
    if (lookupArchive != null && declaredLookup != null) {
      try (FileBytes lookups = new FileBytes(lookupArchive, count -> {})) {
        damage.checkDigest(lookups, declaredLookup);
      }
    }
    Pass pass = new Pass(this, bytes.file(), settings, warn, handlers);
    try {
      if (Archives.isArchive(bytes.file())) {
        pass.readArchive(bytes);
      } else {
        try (InputStream hits = bytes.decompressed()) {
          pass.readHits(hits);
        }
      }
    } catch (IOException e) {
      damage.found(truncated(bytes.file(), e));
    }
    damage.checkDigest(bytes, declared);
    if (declared != null
        && declared.records() != Manifest.UNSTATED
        && declared.records() != pass.rows) {
      damage.found(
          "%s has %d rows, but its manifest says %d"
              .formatted(bytes.file().path(), pass.rows, declared.records()));
    }
  }

  private static String truncated(InputFile file, IOException e) {
    return file.path()
        + " is cut short or damaged"
        + (e.getMessage() == null ? "" : " (" + e.getMessage() + ")");
  }

  /** A lookup or the header, from the archive or from beside the hits. */
  private Optional<byte[]> companion(InputFile hits, String name) {
    try {
      if (lookupArchive != null) {
        return Archives.find(lookupArchive, name);
      }
      Optional<InputFile> beside = Storage.of(hits.path()).find(hits.folder() + name);
      return beside.isEmpty() ? Optional.empty() : Optional.of(readWhole(beside.get()));
    } catch (IOException e) {
      if (lookupArchive == null) {
        throw new UncheckedIOException(e);
      }
      throw new UnusableInputException(truncated(lookupArchive, e) + ". Fetch it again.", e);
    }
  }

  /** Reads the file that {@code --header} names: a header, or a lookup archive that holds one. */
  public static Header readHeader(String path) throws IOException {
    InputFile file =
        Storage.of(path)
            .find(path)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "--header names "
                            + path
                            + ", which is no file. Give it column_headers.tsv."));
    byte[] text =
        Archives.isArchive(file)
            ? Archives.find(file, HEADER_FILE).orElse(new byte[0])
            : readWhole(file);
    return Header.parse(Text.ofWhole(text, UTF_8));
  }

  /** The lookups that came with the file that {@code --header} names: in it, or beside it. */
  static Lookups lookupsWith(String header) {
    return new Lookups(
        name -> {
          InputFile file =
              Uncheck.get(() -> Storage.of(header).find(header))
                  .orElseThrow(
                      () ->
                          new UnusableInputException(
                              "--keep needs the lookups that came with --header=%s, which a worker cannot find. Put them in a place that every machine shares."
                                  .formatted(header)));
          return bare(file).companion(file, name);
        });
  }

  private static byte[] readWhole(InputFile file) throws IOException {
    try (InputStream in = file.open()) {
      return Archives.readLookup(in, file.path());
    }
  }

  /** One reading of the file. */
  private static final class Pass {
    private final HitFile delivery;
    private final InputFile file;
    private final SourceSettings settings;
    private final Consumer<String> warn;
    private final Function<ColumnPicker, Consumer<HitRow>> handlers;
    private long rows;
    private boolean foundHits;

    Pass(
        HitFile delivery,
        InputFile file,
        SourceSettings settings,
        Consumer<String> warn,
        Function<ColumnPicker, Consumer<HitRow>> handlers) {
      this.delivery = delivery;
      this.file = file;
      this.settings = settings;
      this.warn = warn;
      this.handlers = handlers;
    }

    void readArchive(FileBytes bytes) throws IOException {
      Archives.forEachEntry(
          bytes,
          (name, content) -> {
            if (DeliveryName.isHitsEntry(name, file.name())) {
              readHits(FileBytes.decompress(content));
            }
            return true;
          });
      if (!foundHits) {
        throw new UnusableInputException(
            file.path()
                + " holds no hit_data.tsv. Give --input the delivery's data files, or unpack it.");
      }
    }

    void readHits(InputStream stream) throws IOException {
      foundHits = true;
      UpToFault readable = new UpToFault(stream, settings.allowDamaged());
      Text.Source source = withTabsAsBytes(Text.Source.of(readable, settings.charset()));
      InputStream in = new BufferedInputStream(source.bytes());
      Optional<OwnHeader> own = OwnHeader.peek(in);
      Header header = own.isPresent() ? Header.parse(own.get().row()) : deliveredHeader();
      Lookups lookups = new Lookups(name -> delivery.companion(file, name));
      ColumnPicker columns =
          new ColumnPicker(new Feed(file.path(), header, lookups, delivery.suite()));
      Consumer<HitRow> handler = handlers.apply(columns);
      boolean isCsv = own.filter(OwnHeader::isCsv).isPresent();
      HitText text =
          new HitText(
              file.path(),
              new Encoding(source.charset(), settings.allowDamaged()),
              own.isPresent() && !isCsv,
              warn);
      HitScanner scanner = new HitScanner(header.names().size(), columns.picked(), text);
      if (isCsv) {
        scanner.start(CsvAsHits.of(in, columns.feed(), warn), file.path(), 1);
      } else {
        scanner.start(in, file.path(), 1 + OwnHeader.take(in).map(OwnHeader::lines).orElse(0));
      }
      for (HitRow row = scanner.next(); row != null; row = scanner.next()) {
        rows++;
        row.isCut = readable.hasFault() && scanner.isPastTheEnd();
        handler.accept(row);
      }
      readable.throwFault();
      text.finishFile();
    }

    /** Hits are split as bytes, so UTF-16, which spreadsheets save, is respelled as UTF-8. */
    private static Text.Source withTabsAsBytes(Text.Source source) throws IOException {
      if (!source.charset().name().startsWith("UTF-16")) {
        return source;
      }
      return new Text.Source(
          ReaderInputStream.builder()
              .setReader(source.reader())
              .setCharsetEncoder(UTF_8.newEncoder())
              .get(),
          UTF_8);
    }

    /** A delivery's own header comes first, because columns change from one to the next. */
    private Header deliveredHeader() {
      String flag = settings.header();
      if (delivery.lookupArchive() != null || flag == null) {
        Optional<byte[]> delivered = delivery.companion(file, HEADER_FILE);
        if (delivered.isPresent()) {
          return Header.parse(Text.ofWhole(delivered.get(), UTF_8));
        }
      }
      if (flag == null) {
        throw new UnusableInputException(
            file.path()
                + " has no header row with Adobe's columns, and no column_headers.tsv came with it. If it"
                + " holds hits, put the delivery's lookup archive beside it, or pass --header=FILE.");
      }
      try {
        return readHeader(flag);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
