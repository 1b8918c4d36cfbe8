package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.footfall.source.internal.Text;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;

/**
 * The header row at the top of a hit file, which people add and Adobe does not.
 *
 * @param row the header row
 * @param lines how many lines it and any title above it take
 * @param isCsv whether the file has another separator or line end than Adobe's, or quoted fields
 */
public record OwnHeader(String row, int lines, boolean isCsv) {
  private static final int MOST_BYTES = 256 << 10;
  private static final int MOST_LINES = 20;

  /** Looks at the start of a stream that can be reset, and leaves it after the header, if any. */
  static Optional<OwnHeader> take(InputStream in) throws IOException {
    Optional<OwnHeader> header = peek(in);
    for (int left = header.map(OwnHeader::lines).orElse(0); left > 0; ) {
      int next = in.read();
      left = next < 0 ? 0 : next == '\n' ? left - 1 : left;
    }
    return header;
  }

  /** Looks at the start of a stream that can be reset, and leaves it where it was. */
  public static Optional<OwnHeader> peek(InputStream in) throws IOException {
    in.mark(MOST_BYTES);
    String head = Text.ofWhole(in.readNBytes(MOST_BYTES), UTF_8);
    in.reset();

    int lines = 0;
    for (String line : Iterables.limit(Splitter.on('\n').split(head), MOST_LINES)) {
      lines++;
      if (Header.isHeaderRow(line)) {
        String row = line.lines().filter(Header::isHeaderRow).findFirst().orElse(line);
        boolean endsInBareReturn = line.strip().indexOf('\r') >= 0;
        boolean isCsv = endsInBareReturn || Header.separatorOf(row) != '\t' || row.contains("\"");
        return Optional.of(new OwnHeader(row, lines, isCsv));
      } else if (line.length() > 1000 && line.strip().length() > 1000) {
        break; // No title is this long: it is a hit.
      }
    }
    return Optional.empty();
  }
}
