package dev.footfall.snowplow.internal.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.enriched.internal.PackedRecords;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Texts;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** Turns a collector's record into a request. */
public final class Payloads {
  /** The most bytes in a record or a line. */
  public static final int LARGEST = 16 << 20;

  private Payloads() {}

  /**
   * Gives one request or one bad row: for each item, if the record is a compressed batch. A log's
   * header gives nothing.
   *
   * @param position the record's line or offset, which tells equal records apart
   */
  public static void load(
      PayloadFormat format,
      byte[] record,
      long position,
      Consumer<CollectorPayload> good,
      Consumer<BadRow> bad) {
    if (record.length > LARGEST) {
      bad.accept(tooLarge(record, record.length));
      return;
    }
    try {
      if (format == PayloadFormat.CLOUDFRONT) {
        String line = Texts.utf8(record);
        if (line == null) {
          throw Refusal.error("the line is not UTF-8 text, and is kept in base64");
        } else if (!CloudFrontLines.isHeader(line)) {
          good.accept(CloudFrontLines.read(line, id(record, position)));
        }
        return;
      }
      byte[] thrift = isText(record) ? fromBase64(record) : record;
      if (PackedRecords.isPacked(thrift)) {
        loadBatch(thrift, position, good, bad);
      } else {
        good.accept(ThriftPayloads.read(thrift, id(thrift, position)));
      }
    } catch (Refusal refusal) {
      bad.accept(
          BadRows.formatViolation(
              format,
              format == PayloadFormat.THRIFT ? kept(record) : Texts.orBase64(record),
              refusal));
    }
  }

  /**
   * Gives the items of a compressed batch, and the bad rows of what is past a limit.
   *
   * @throws Refusal if it is damaged
   */
  public static void unpack(byte[] batch, Consumer<byte[]> items, Consumer<BadRow> bad)
      throws Refusal {
    try {
      PackedRecords.unpack(
          batch,
          LARGEST,
          (item, size) -> {
            if (size > LARGEST) {
              bad.accept(tooLarge(item, size));
            } else {
              items.accept(item);
            }
          });
    } catch (BadRowException e) {
      if (e.reason() != RejectReason.LONG_ROW) {
        throw Refusal.error(e.detail());
      }
      bad.accept(
          BadRows.sizeViolation(
              Base64.getEncoder().encodeToString(batch),
              PackedRecords.LARGEST + 1L,
              PackedRecords.LARGEST,
              e.detail()));
    }
  }

  private static void loadBatch(
      byte[] batch, long position, Consumer<CollectorPayload> good, Consumer<BadRow> bad)
      throws Refusal {
    AtomicInteger index = new AtomicInteger();
    unpack(
        batch,
        item -> {
          try {
            good.accept(
                ThriftPayloads.read(item, id(item, position) + "." + index.getAndIncrement()));
          } catch (Refusal refusal) {
            bad.accept(BadRows.formatViolation(PayloadFormat.THRIFT, kept(item), refusal));
          }
        },
        bad);
  }

  /** The bad row of a record that is past the limit, from its first bytes. */
  public static BadRow tooLarge(byte[] start, long size) {
    return BadRows.sizeViolation(
        kept(Arrays.copyOf(start, Math.min(start.length, 1 << 16))),
        size,
        LARGEST,
        "a record may have at most 16 MiB");
  }

  private static String kept(byte[] record) {
    return isText(record) ? Texts.orBase64(record) : Base64.getEncoder().encodeToString(record);
  }

  /** A struct starts with a field's type, which is a control character. */
  private static boolean isText(byte[] record) {
    return record.length > 0 && record[0] >= ' ' && !PackedRecords.isPacked(record);
  }

  private static byte[] fromBase64(byte[] line) throws Refusal {
    byte[] thrift = Base64s.decode(new String(line, ISO_8859_1).strip());
    if (thrift == null) {
      throw Refusal.error("not a Thrift record in base64");
    }
    return thrift;
  }

  private static String id(byte[] record, long position) {
    return HexFormat.of().toHexDigits(Hashes.of(record, 0, record.length)) + "-" + position;
  }
}
