package dev.footfall.export.internal;

import com.google.common.base.Strings;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** Records that start with their visitor, so that sorting brings each visitor's together. */
public final class VisitorRecords {
  private VisitorRecords() {}

  /** Works through one visitor's records. */
  public interface Fold {
    /** Takes the next, which is read as far as the end of the visitor. */
    void add(Decoder record);

    /** There are no more. */
    void end();
  }

  /** Turns each device's records into those of its people, which {@link #begin} starts likewise. */
  public interface Regrouping extends Serializable {
    Fold start(String account, @Nullable String visitorId, Consumer<Encoder> out);
  }

  /** Regroups sorted records. */
  public static void regroup(RecordCursor sorted, Regrouping regrouping, VisitorShuffle.Sink out)
      throws IOException {
    IOConsumer<Encoder> send =
        record -> out.add(new Decoder(record.array()).readFixedLong(), record);
    fold(sorted, (account, visitorId) -> regrouping.start(account, visitorId, send.asConsumer()));
  }

  /** Starts a record, and gives the hash by which it meets the visitor's others. */
  @CanIgnoreReturnValue
  public static long begin(String account, @Nullable String visitorId, Encoder record) {
    long hash = Hashes.of(Strings.nullToEmpty(visitorId));
    record.clear();
    record.writeFixedLong(hash);
    record.writeString(account);
    record.writeString(visitorId);
    return hash;
  }

  /** Runs a fold for each account and visitor id. Empty records are passed over. */
  public static void fold(RecordCursor sorted, BiFunction<String, @Nullable String, Fold> start)
      throws IOException {
    boolean more = sorted.next();
    while (more && sorted.length() == 0) {
      more = sorted.next();
    }
    while (more) {
      Decoder first = sorted.decoder();
      first.skip(Long.BYTES);
      Fold fold = start.apply(first.readString(), first.readNullableString());
      byte[] key = Arrays.copyOfRange(sorted.array(), sorted.offset(), first.position());
      do {
        fold.add(new Decoder(sorted.array(), sorted.offset() + key.length));
        more = sorted.next();
      } while (more && startsWith(sorted, key));
      fold.end();
    }
  }

  private static boolean startsWith(RecordCursor record, byte[] key) {
    int offset = record.offset();
    return record.length() >= key.length
        && Arrays.equals(record.array(), offset, offset + key.length, key, 0, key.length);
  }
}
