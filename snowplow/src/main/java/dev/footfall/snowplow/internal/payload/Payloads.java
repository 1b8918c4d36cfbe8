package dev.footfall.snowplow.internal.payload;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.text.Base64s;
import dev.footfall.snowplow.internal.text.Texts;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Consumer;

/** Turns a collector's record into a request. */
public final class Payloads {
  /** The most bytes in a record or a line. */
  public static final int LARGEST = 16 << 20;

  private Payloads() {}

  /**
   * Gives one request or one bad row; or, for a log's header, nothing.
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
    CollectorPayload request;
    try {
      if (format == PayloadFormat.THRIFT) {
        byte[] thrift = isText(record) ? fromBase64(record) : record;
        request = ThriftPayloads.read(thrift, id(thrift, position));
      } else {
        String line = Texts.utf8(record);
        if (line == null) {
          throw Refusal.error("the line is not UTF-8 text, and is kept in base64");
        } else if (CloudFrontLines.isHeader(line)) {
          return;
        }
        request = CloudFrontLines.read(line, id(record, position));
      }
    } catch (Refusal refusal) {
      bad.accept(
          BadRows.formatViolation(
              format,
              format == PayloadFormat.THRIFT ? kept(record) : Texts.orBase64(record),
              refusal));
      return;
    }
    good.accept(request);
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
    return record.length > 0 && record[0] >= ' ';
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
