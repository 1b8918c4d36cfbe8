package dev.footfall.tabular.internal;

import com.google.common.collect.Lists;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.Notes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.source.internal.TextRow;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a text file, which may be gzipped. Unlike a {@code BufferedReader}, it bounds a
 * line's length and takes lines back.
 */
public final class TextLines {
  /** The most characters in a line, or in a record that spans lines. */
  static final int LONGEST = 8 << 20;

  private static final char BYTE_ORDER_MARK = 0xFEFF;

  private final String file;

  private final Reader reader;
  private final TextCheck check;
  private final Deque<String> returned = new ArrayDeque<>();
  private final char[] buffer = new char[1 << 14];

  /** The text last read, as a String, which Java searches many characters at a time. */
  private String chunk = "";

  private boolean chunkIsAscii;
  private int start;

  // The first of each in the chunk from start on, or the chunk's length; before start if not yet
  // sought.
  private int lineFeed = -1;
  private int carriageReturn = -1;

  private boolean afterCarriageReturn;

  private long number;

  /** The number of the latest line read that may not be all ASCII. */
  private long lastBeyondAscii;

  /** The stream stays the caller's to close. */
  public TextLines(String file, InputStream stored, Encoding encoding, Consumer<String> warnings) {
    this.file = file;

    try {
      Text.Source source = Text.Source.of(FileBytes.decompress(stored), encoding.charset());
      this.reader = source.reader();
      this.check =
          new TextCheck(file, new Encoding(source.charset(), encoding.allowDamaged()), warnings);
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  private TextLines(FileBytes file, FilePart part, Encoding encoding, Notes notes) {
    this.file = file.file().path();
    this.number = part.linesBefore();
    this.check = new TextCheck(this.file, encoding, notes::warn);
    check.reportTo(notes.evidence());
    this.reader = new Text.Source(Uncheck.get(file::openPart), encoding.charset()).reader();
  }

  /** The lines that are wanted of a file: those of its part, or else all that a stream has. */
  public static TextLines of(FileBytes file, InputStream whole, Encoding encoding, Notes notes) {
    FilePart part = file.part();
    return part == null
        ? new TextLines(file.file().path(), whole, encoding, notes::warn)
        : new TextLines(file, part, encoding, notes);
  }

  /** A file's text, unpacked if it is gzipped, as a stream that {@link #peek} takes. */
  public static InputStream unpack(FileBytes file) {
    try {
      return IOUtils.buffer(file.decompressed());
    } catch (IOException e) {
      throw damaged(file.file().path(), e);
    }
  }

  /** The first bytes, which are left to be read again. */
  public static byte[] peek(String file, InputStream text, int count) {
    try {
      text.mark(count);
      byte[] start = text.readNBytes(count);
      text.reset();
      return start;
    } catch (IOException e) {
      throw damaged(file, e);
    }
  }

  /**
   * The next line that is not blank; null after the last. The sink gets those that do not decode.
   */
  public @Nullable RawRow nextRow(RowSink sink) {
    for (String text = next(); text != null; text = next()) {
      BadRowException fault = faultOf(text, number);
      if (fault != null) {
        sink.reject(new TextRow(number, Text.shown(text)), fault.reason(), fault.detail());
      } else if (!text.isBlank()) {
        return new TextRow(number, text);
      }
    }
    check.finish();
    return null;
  }

  /** Counts a row that is made of the latest lines, and gives its fault if it did not decode. */
  @Nullable BadRowException faultOf(String text, long firstLine) {
    return firstLine > lastBeyondAscii ? null : check.faultOf(text, firstLine);
  }

  /** For a caller that makes rows of the lines itself. */
  TextCheck check() {
    return check;
  }

  /** The next line, without its end; null after the last. */
  @Nullable String next() {
    String line = returned.isEmpty() ? read() : returned.pop();
    if (line != null) {
      number++;
    }
    return line;
  }

  /** The number, from 1, of the line last given. */
  long number() {
    return number;
  }

  /** Takes back the lines last given, in their order. */
  void takeBack(List<String> lines) {
    Lists.reverse(lines).forEach(returned::push);
    number -= lines.size();
  }

  private @Nullable String read() {
    if (afterCarriageReturn && hasMore() && chunk.charAt(start) == '\n') {
      start++;
    }
    afterCarriageReturn = false;
    StringBuilder begun = null;
    while (hasMore()) {
      lineFeed = lineFeed < start ? find('\n') : lineFeed;
      carriageReturn = carriageReturn < start ? find('\r') : carriageReturn;
      int end = Math.min(lineFeed, carriageReturn);
      String piece = chunk.substring(start, end);
      lastBeyondAscii = chunkIsAscii ? lastBeyondAscii : number + 1;
      start = end + 1;
      if (begun != null && begun.length() + piece.length() > LONGEST) {
        throw new UnusableInputException(
            "Line %d of %s is past the limit of 8 MiB. Check that it is text with one row a line."
                .formatted(number + 1, file));
      } else if (end < chunk.length()) {
        afterCarriageReturn = end == carriageReturn;
        return asLine(begun == null ? piece : begun.append(piece).toString());
      }
      begun = begun == null ? new StringBuilder(piece) : begun.append(piece);
    }
    return begun == null ? null : asLine(begun.toString());
  }

  private int find(char wanted) {
    int found = chunk.indexOf(wanted, start);
    return found < 0 ? chunk.length() : found;
  }

  private String asLine(String text) {
    return check.asAllowed(withoutMark(text));
  }

  /** Files that were joined end to end have the byte order mark on later lines too. */
  static String withoutMark(String line) {
    return line.isEmpty() || line.charAt(0) != BYTE_ORDER_MARK ? line : line.substring(1);
  }

  private boolean hasMore() {
    if (start >= chunk.length()) {
      try {
        chunk = new String(buffer, 0, Math.max(reader.read(buffer), 0));
      } catch (IOException e) {
        throw damaged(file, e);
      }
      chunkIsAscii = TextCheck.isAscii(chunk);
      start = 0;
      lineFeed = -1;
      carriageReturn = -1;
    }
    return start < chunk.length();
  }

  static UnusableInputException damaged(String file, IOException cause) {
    String why = cause instanceof EOFException ? "it ends too soon" : cause.getMessage();
    return new UnusableInputException(
        file + " is damaged or cut short (" + why + "). Fetch or export it again.", cause);
  }
}
