package dev.footfall.serving.internal.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdInputStream;
import com.google.common.primitives.Longs;
import dev.footfall.folder.internal.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Set;

/**
 * Which cells make up a store. Readers use no others, so replacing this publishes all at once.
 *
 * @param id tells this head from any other, even of a table that was dropped and made again
 * @param run the output folder's, when it was published
 * @param isLowerCase whether its campaigns are; they are not in a store of version 1
 */
public record Head(
    String id, long generation, int run, boolean isLowerCase, Map<String, Part> parts) {
  static final Head EMPTY = new Head("", 0, 0, false, Map.of());

  /**
   * What is known of a part.
   *
   * @param source a digest of the files and the time to live that it was loaded with
   * @param expires the epoch millisecond from which its cells may be gone
   */
  public record Part(
      String source, long generation, long expires, Set<String> accounts, long cells) {}

  /** Whether a column is of an earlier publish, and no longer part of the store. */
  public boolean hasDropped(String column) {
    int at = column.lastIndexOf('@');
    Long written = at < 0 ? null : Longs.tryParse(column.substring(at + 1));
    if (written == null || written >= generation) {
      return false;
    }
    Part part = parts.get(column.substring(0, at));
    return part == null || part.generation() != written;
  }

  byte[] encode() {
    return Zstd.compress(Json.write(this).getBytes(UTF_8));
  }

  static Head decode(byte[] stored) throws IOException {
    try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(stored))) {
      return Json.MAPPER.readValue(in, Head.class);
    }
  }
}
