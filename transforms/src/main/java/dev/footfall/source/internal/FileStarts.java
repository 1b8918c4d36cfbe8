package dev.footfall.source.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Multimap;
import com.google.common.io.ByteStreams;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether one file starts with all of another, gzipped or not, as when a log has grown or a
 * copy was cut short. Reading both would double the rows that they share.
 */
public final class FileStarts {
  private static final int BUFFER_BYTES = 1 << 16;
  private static final int KEY_DIGITS = 16;

  /** A row has a time, or is base64, and a header seldom has anything like either. */
  private static final Pattern END_OF_FIRST_ROW =
      Pattern.compile("(?:\\d:\\d\\d|\\d[-/.]\\d+[-/.]\\d|\\d{8}|[\\w+/]{100})[^\\r\\n]*");

  private static final Pattern NOT_TEXT =
      Pattern.compile("(?i).*\\.(parquet|pq|avro|zip|tgz|tar|tar\\.gz)");

  /** What a file's text is to another's. */
  public enum Relation {
    SAME,
    /** It starts with all of the other, and goes on. */
    LONGER,
    /** The other starts with all of it, and goes on. */
    SHORTER,
    UNRELATED
  }

  private final List<InputFile> files;
  private final Map<InputFile, String> keys = new ConcurrentHashMap<>();

  /** Reads the start of each file. */
  public FileStarts(List<InputFile> files) throws IOException {
    this.files = files;
    if (!files.isEmpty()) {
      Storage.of(files.get(0).path())
          .forEach(
              files,
              file -> Optional.ofNullable(readKey(file)).ifPresent(key -> keys.put(file, key)));
    }
  }

  /** A digest of one of the files up to the end of its first row, which related files share. */
  public @Nullable String keyOf(InputFile file) {
    return keys.get(file);
  }

  /**
   * Those of the files that another starts with. Of equal ones, the first is not among them.
   *
   * @param mayShareRows whether equal text in two files would be the same rows
   */
  public Set<InputFile> contained(BiPredicate<InputFile, InputFile> mayShareRows)
      throws IOException {
    Set<InputFile> contained = new HashSet<>();
    Multimap<String, InputFile> earlier = ArrayListMultimap.create();
    for (InputFile file : files) {
      String key = keys.get(file);
      if (key == null) {
        continue;
      }
      for (InputFile other : earlier.get(key)) {
        if (!contained.contains(file)
            && !contained.contains(other)
            && mayShareRows.test(file, other)) {
          Relation relation = compare(file, other);
          if (relation != Relation.UNRELATED) {
            contained.add(relation == Relation.LONGER ? other : file);
          }
        }
      }
      earlier.put(key, file);
    }
    return contained;
  }

  private static @Nullable String readKey(InputFile file) throws IOException {
    if (NOT_TEXT.matcher(file.name()).matches()) {
      return null;
    }
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      try {
        // Without its zero bytes, UTF-16 has digits as ASCII does.
        String start =
            new String(bytes.decompressed().readNBytes(BUFFER_BYTES), ISO_8859_1).replace("\0", "");
        Matcher row = END_OF_FIRST_ROW.matcher(start);
        return row.find()
            ? DigestUtils.md5Hex(start.substring(0, row.end())).substring(0, KEY_DIGITS)
            : null;
      } catch (IOException damaged) {
        return null; // Its reader will say so.
      }
    }
  }

  /** Compares two files that are both at hand. */
  public static Relation compare(InputFile file, InputFile other) throws IOException {
    try (FileBytes bytes = new FileBytes(file, count -> {});
        FileBytes otherBytes = new FileBytes(other, count -> {})) {
      try {
        return compare(bytes.decompressed(), otherBytes.decompressed());
      } catch (IOException damaged) {
        return Relation.UNRELATED;
      }
    }
  }

  private static Relation compare(InputStream text, InputStream otherText) throws IOException {
    while (true) {
      byte[] block = text.readNBytes(BUFFER_BYTES);
      byte[] otherBlock = otherText.readNBytes(BUFFER_BYTES);
      int mismatch = Arrays.mismatch(block, otherBlock);
      if (mismatch == otherBlock.length) {
        return Relation.LONGER;
      } else if (mismatch == block.length) {
        return Relation.SHORTER;
      } else if (mismatch >= 0) {
        return Relation.UNRELATED;
      } else if (block.length == 0) {
        return Relation.SAME;
      }
    }
  }

  /** The text that an earlier file had, from itself or from a file that starts with it. */
  public static InputStream textOf(InputFile earlier, FileBytes longer) throws IOException {
    return FileBytes.decompress(ByteStreams.limit(inFormOf(earlier, longer), earlier.size()));
  }

  /** A gzipped file grows by whole members, so its stored bytes start as they did. */
  private static InputStream inFormOf(InputFile earlier, FileBytes file) throws IOException {
    return earlier.name().toLowerCase(Locale.ROOT).endsWith("gz")
        ? file.stored()
        : file.decompressed();
  }

  /**
   * Compares a file with an earlier one of which only the size and MD5 are left. That cannot show
   * the file to be {@link Relation#SHORTER}.
   */
  public static Relation compare(InputFile file, InputFile earlier, String md5) throws IOException {
    try (FileBytes bytes = new FileBytes(file, count -> {})) {
      try {
        InputStream in = inFormOf(earlier, bytes);
        if (!DigestUtils.md5Hex(ByteStreams.limit(in, earlier.size())).equals(md5)) {
          return Relation.UNRELATED;
        }
        return in.read() < 0 ? Relation.SAME : Relation.LONGER;
      } catch (IOException damaged) {
        return Relation.UNRELATED;
      }
    }
  }
}
