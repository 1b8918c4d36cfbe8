package dev.footfall.ingest.file.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.source.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one quick pass tells of a file: the digest by which it is known, and where it can be cut.
 *
 * @param pieces of what is new in it, which is all unless it has only grown since it was read
 */
record ScannedFile(Known known, List<Piece> pieces) {
  private static final int BUFFER_BYTES = 1 << 18;
  private static final long PIECE_BYTES = 16 << 20;

  /**
   * A file as a manifest lists it.
   *
   * @param digest its CRC-32C and CRC-32, which with its size stand for its content
   */
  record Known(String path, long size, long modifiedMillis, String digest) {
    String content() {
      return size + ":" + digest;
    }
  }

  /** With what was last read from the same path, if anything. */
  static ScannedFile of(InputFile file, @Nullable Known earlier, Syntax syntax) throws IOException {
    try (InputStream in = IOUtils.buffer(file.open(), Piece.HEAD_BYTES)) {
      in.mark(Piece.HEAD_BYTES);
      Piece.Framing framing = Piece.Framing.of(in.readNBytes(Piece.HEAD_BYTES), syntax);
      in.reset();
      boolean isLines = framing == Piece.Framing.LINES;
      Pass pass = new Pass(file, isLines);
      if (framing == Piece.Framing.DEAD_LETTERS) {
        // Letters that fail again make the same bytes under a new name, and are still to be read.
        pass.sums.forEach(sum -> sum.update(file.name().getBytes(UTF_8)));
      }
      if (earlier != null && earlier.size() < file.size()) {
        pass.read(in, earlier.size());
        if (pass.digest().equals(earlier.digest())) {
          pass.cut(pass.isWithinALine(in) ? pass.lineStart : pass.position);
          pass.pieces.clear();
        }
      }
      pass.read(in, file.size());
      pass.cut(pass.position);
      return new ScannedFile(
          new Known(file.path(), pass.position, file.modifiedMillis(), pass.digest()), pass.pieces);
    }
  }

  private static final class Pass {
    final List<Piece> pieces = new ArrayList<>();
    long position;

    private final InputFile file;
    private final boolean isLines;
    private final List<Checksum> sums = List.of(new CRC32C(), new CRC32());
    private long line = 1;
    private long lineStart;
    private byte last;
    private long pieceStart;
    private long pieceLine = 1;

    Pass(InputFile file, boolean isLines) {
      this.file = file;
      this.isLines = isLines;
    }

    void read(InputStream in, long end) throws IOException {
      byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, end)];
      for (int count;
          (count = in.readNBytes(buffer, 0, (int) Math.min(buffer.length, end - position))) > 0;
          position += count) {
        for (Checksum sum : sums) {
          sum.update(buffer, 0, count);
        }
        for (int at = -1; isLines && (at = Newlines.find(buffer, at + 1, count)) < count; ) {
          line++;
          lineStart = position + at + 1;
          // A piece of an object in S3 would have to download all that comes before it.
          if (position + at - pieceStart >= PIECE_BYTES && !Storage.isS3(file.path())) {
            cut(lineStart);
          }
        }
        last = buffer[count - 1];
      }
    }

    /** Whether what comes next goes on with a line, which was then only half written. */
    boolean isWithinALine(InputStream in) throws IOException {
      in.mark(Piece.HEAD_BYTES);
      String next = new String(in.readNBytes(Piece.HEAD_BYTES), ISO_8859_1);
      in.reset();
      String rest = next.lines().findFirst().orElse("").strip();
      return isLines && !rest.isEmpty() && !(last == '}' && rest.startsWith("{"));
    }

    void cut(long end) {
      if (end > pieceStart) {
        pieces.add(new Piece(file, pieceStart, end, pieceLine, isLines));
      }
      pieceStart = end;
      pieceLine = line;
    }

    String digest() {
      return sums.stream()
          .map(sum -> HexFormat.of().toHexDigits((int) sum.getValue()))
          .collect(Collectors.joining());
    }
  }
}
