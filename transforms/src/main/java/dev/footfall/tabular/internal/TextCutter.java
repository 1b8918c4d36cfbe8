package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.commons.io.function.Uncheck;

/** Cuts a file of text between rows, and counts the lines before each cut. */
public final class TextCutter implements Cutter {
  /** How far before a part's end the search for a cut in unpacked text begins, at first. */
  private static final int FIRST_SEARCH_BYTES = 1 << 18;

  private final InputFile file;
  private final Charset charset;
  private final RowFinder finder;
  private final boolean isPacked;

  /** Finds a line that begins a row, whatever came before the lines that it is shown. */
  interface RowFinder {
    OptionalLong firstRow(RawLines lines);
  }

  private TextCutter(InputFile file, Charset charset, RowFinder finder, boolean isPacked) {
    this.file = file;
    this.charset = charset;
    this.finder = finder;
    this.isPacked = isPacked;
  }

  /** For a format with a row on each line. */
  public static Cutter ofLines(InputFile file, Charset charset) throws IOException {
    return of(file, charset, lines -> lines.startOf(0));
  }

  /** There is none for an encoding whose bytes do not show where lines end, such as UTF-16. */
  static Cutter of(InputFile file, Charset charset, RowFinder finder) throws IOException {
    boolean showsLines =
        charset.equals(UTF_8)
            || (charset.canEncode()
                && charset.newEncoder().maxBytesPerChar() == 1
                && Arrays.equals("\r\n".getBytes(charset), new byte[] {'\r', '\n'}));
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      boolean isPacked = FileBytes.isGzip(bytes.stored());
      try {
        return showsLines && Text.Source.of(bytes.decompressed(), charset).charset().equals(charset)
            ? new TextCutter(file, charset, finder, isPacked)
            : NONE;
      } catch (IOException e) {
        throw TextLines.damaged(file.path(), e);
      }
    }
  }

  @Override
  public List<FilePart> cut(long partBytes) throws IOException {
    if (isPacked) {
      return List.of();
    }
    List<Long> cuts = new ArrayList<>(List.of(0L));
    for (long near = partBytes; near + partBytes / 2 < file.size(); near += partBytes) {
      try (InputStream in = open(near, near + partBytes / 2)) {
        finder.firstRow(new RawLines(in, near, charset)).ifPresent(cuts::add);
      }
    }
    long[] lines =
        IntStream.range(1, cuts.size())
            .parallel()
            .mapToLong(
                i -> Uncheck.getAsLong(() -> LineEnds.count(open(cuts.get(i - 1), cuts.get(i)))))
            .toArray();
    List<FilePart> parts = new ArrayList<>();
    long before = 0;
    for (int i = 0; i < lines.length; before += lines[i++]) {
      parts.add(new FilePart(cuts.get(i), cuts.get(i + 1), before, before + lines[i]));
    }
    parts.add(new FilePart(cuts.get(lines.length), file.size(), before, Long.MAX_VALUE));
    return parts;
  }

  private InputStream open(long start, long end) throws IOException {
    return ByteStreams.limit(file.openAt(start), end - start);
  }

  @Override
  public boolean needsUnpacking() {
    return isPacked;
  }

  @Override
  public boolean cutUnpacked(InputStream text, int partBytes, IOBiConsumer<FilePart, byte[]> parts)
      throws IOException {
    byte[] bytes = new byte[partBytes];
    long start = 0;
    long before = 0;
    for (int held = 0; ; ) {
      try {
        held += text.readNBytes(bytes, held, partBytes - held);
      } catch (IOException e) {
        throw TextLines.damaged(file.path(), e);
      }
      if (held < partBytes) {
        parts.accept(new FilePart(start, start + held, before, Long.MAX_VALUE), bytes);
        return true;
      }
      int cut = lastCut(bytes);
      if (cut == 0) {
        return false;
      }
      long lines = LineEnds.count(new ByteArrayInputStream(bytes, 0, cut));
      parts.accept(new FilePart(start, start + cut, before, before + lines), bytes);
      bytes = Arrays.copyOfRange(bytes, cut, cut + partBytes);
      held = partBytes - cut;
      start += cut;
      before += lines;
    }
  }

  /** The start of a row near the end of some bytes; 0 if none can be found. */
  private int lastCut(byte[] bytes) throws IOException {
    for (int back = Math.min(FIRST_SEARCH_BYTES, bytes.length / 2);
        back <= bytes.length;
        back *= 2) {
      int from = bytes.length - back;
      OptionalLong cut =
          finder.firstRow(new RawLines(new ByteArrayInputStream(bytes, from, back), from, charset));
      if (cut.isPresent()) {
        return (int) cut.getAsLong();
      }
    }
    return 0;
  }
}
