package dev.footfall.snowplow.internal.shred;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.event.EventCells;
import dev.footfall.sort.internal.RecordCursor;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Events and remembered pairs as records that sort as {@link Deduplicator} needs: by id, by
 * fingerprint, a remembered pair before its events, then by the times of enrichment and collection.
 */
public final class DedupRecords {
  /** The columns that may differ when a tracker sends an event again. */
  private static final Pattern OF_THE_DELIVERY =
      Pattern.compile(
          "(etl|collector|dvce_sent|derived)_tstamp|v_(etl|collector)|network_userid|user_ipaddress|(geo|ip)_.*|derived_contexts");

  private static final List<EventColumn> CONTENT =
      EnrichedColumns.ALL.stream()
          .filter(column -> !OF_THE_DELIVERY.matcher(column.label()).matches())
          .toList();

  private DedupRecords() {}

  /**
   * A decoded record.
   *
   * @param fingerprint empty if there is none
   * @param line null for a remembered pair
   */
  public record Item(String id, String fingerprint, @Nullable String line) {}

  /** Replaces the encoder's content with an event's record, and gives the hash of its id. */
  @CanIgnoreReturnValue
  public static long event(String line, Encoder out) {
    return event(line, cells -> "", out);
  }

  /** As {@link #event}, but an event with no fingerprint is known by what its tracker sent. */
  @CanIgnoreReturnValue
  public static long eventByContent(String line, Encoder out) {
    return event(line, DedupRecords::content, out);
  }

  private static String content(EventCells cells) {
    return DigestUtils.md5Hex(String.join("\t", Lists.transform(CONTENT, cells::get)));
  }

  private static long event(String line, Function<EventCells, String> standIn, Encoder out) {
    EventCells cells = EventCells.of(line);
    String fingerprint = cells.get(EventColumn.EVENT_FINGERPRINT);
    long hash =
        key(
            cells.get(EventColumn.EVENT_ID).toLowerCase(Locale.ROOT),
            fingerprint.isEmpty() ? standIn.apply(cells) : fingerprint,
            out);
    out.writeBoolean(true);
    // With no length before it, so that times sort as their texts do.
    byte[] times =
        (cells.get(EventColumn.ETL_TSTAMP) + "\t" + cells.get(EventColumn.COLLECTOR_TSTAMP) + "\0")
            .getBytes(UTF_8);
    out.writeRaw(times, 0, times.length);
    out.writeString(line);
    return hash;
  }

  /** Replaces the encoder's content with a remembered pair's record. */
  public static void pair(String id, String fingerprint, Encoder out) {
    key(id, fingerprint, out);
    out.writeBoolean(false);
  }

  /** Replaces the encoder's content with a text that only rides along. Its item has an empty id. */
  public static void note(String text, Encoder out) {
    pair("", text, out);
  }

  /** The hash that {@link #event} would give. */
  public static long hashOfId(String line) {
    return Hashes.of(EventCells.of(line).get(EventColumn.EVENT_ID).toLowerCase(Locale.ROOT));
  }

  public static long hashOf(RecordCursor record) {
    return record.decoder().readFixedLong();
  }

  public static Item read(Decoder in) {
    in.skip(Long.BYTES);
    String id = in.readString();
    String fingerprint = in.readString();
    if (!in.readBoolean()) {
      return new Item(id, fingerprint, null);
    }
    in.skip(in.distanceTo((byte) 0) + 1);
    return new Item(id, fingerprint, in.readString());
  }

  @CanIgnoreReturnValue
  private static long key(String id, String fingerprint, Encoder out) {
    long hash = Hashes.of(id);
    out.clear();
    out.writeFixedLong(hash);
    out.writeString(id);
    out.writeString(fingerprint);
    return hash;
  }
}
