package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.ImmutableMap;
import dev.footfall.enriched.internal.EnrichedEvents;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.payload.CloudFrontLines;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a file that plainly is of another kind. Otherwise its every line would be a bad row, and
 * the folder would never read it again.
 */
final class FileStart {
  private static final String PACKED = "is packed with %s. Unpack it; gzip is read as it is";
  private static final String WIDE = "is UTF-16 text. Save it as UTF-8";
  private static final String BATCH =
      "is one compressed record of a topic. Write each such record in base64, on a line of its own";

  /** By how a file starts, in hex. */
  private static final ImmutableMap<String, String> FAULTS =
      ImmutableMap.of(
          "fffe",
          WIDE,
          "feff",
          WIDE,
          "504b0304",
          PACKED.formatted("zip"),
          "28b52ffd",
          PACKED.formatted("Zstandard"),
          "fd377a58",
          PACKED.formatted("xz"),
          "010100",
          BATCH);

  private FileStart() {}

  /** Looks at the current record, if it is among the first. */
  static void check(String file, FileRecords records, InputFormat expected) {
    if (records.number() == 1) {
      checkKind(file, records.bytes(), expected);
    }
    if (records.number() <= 2
        && expected == InputFormat.CLOUDFRONT
        && CloudFrontLines.namesOtherFields(new String(records.bytes(), UTF_8))) {
      throw new UnusableInputException(
          file
              + " is a CloudFront log with fields of its own choosing. Have CloudFront write the standard ones, in their order.");
    }
  }

  private static void checkKind(String file, byte[] line, InputFormat expected) {
    String start = HexFormat.of().formatHex(line, 0, Math.min(line.length, 4));
    FAULTS.forEach(
        (signature, fault) -> {
          if (start.startsWith(signature)) {
            throw new UnusableInputException(file + " " + fault + ".");
          }
        });
    InputFormat found = formatOf(line);
    if (found != null && found != expected) {
      throw new UnusableInputException(
          "%s is in the format %s, not %s. Pass --format=%2$s, or leave the file out."
              .formatted(file, found.label(), expected.label()));
    }
  }

  private static @Nullable InputFormat formatOf(byte[] line) {
    String text = new String(line, UTF_8);
    if (text.startsWith("#Version:")) {
      return InputFormat.CLOUDFRONT;
    } else if (EnrichedEvents.isEvent(text)) {
      return InputFormat.ENRICHED;
    }
    List<CollectorPayload> requests = new ArrayList<>();
    Payloads.load(PayloadFormat.THRIFT, line, 1, requests::add, row -> {});
    return requests.isEmpty() ? null : InputFormat.THRIFT;
  }
}
