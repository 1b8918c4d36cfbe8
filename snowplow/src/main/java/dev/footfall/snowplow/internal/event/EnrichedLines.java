package dev.footfall.snowplow.internal.event;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.enriched.internal.PackedRecords;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Texts;
import dev.footfall.snowplow.internal.text.Uuids;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks the lines of enriched events. */
public final class EnrichedLines {
  /** In characters. {@code analyze} refuses a whole file that has a longer line. */
  private static final int LONGEST = 8 << 20;

  private static final int LARGEST_REPORTED_WIDTH = 1024;

  /** A Kafka record may hold them, and in a file they would end the line. */
  private static final CharMatcher LINE_ENDS = CharMatcher.anyOf("\r\n");

  private EnrichedLines() {}

  /**
   * Gives a line that another program wrote, or its bad row; for each line, if it is a compressed
   * batch.
   */
  public static void load(byte[] record, Consumer<String> good, Consumer<BadRow> bad) {
    if (!PackedRecords.isPacked(record)) {
      loadLine(record, good, bad);
      return;
    }
    try {
      Payloads.unpack(record, line -> loadLine(line, good, bad), bad);
    } catch (Refusal refusal) {
      bad.accept(
          BadRows.parsingError(
              Texts.orBase64(record), undecodable(refusal.detail().path("error").asText())));
    }
  }

  private static void loadLine(byte[] record, Consumer<String> good, Consumer<BadRow> bad) {
    String text = Texts.utf8(record);
    String line = text == null ? Texts.orBase64(record) : LINE_ENDS.removeFrom(text);
    Optional.ofNullable(oversized(line))
        .or(
            () ->
                Optional.ofNullable(
                        text == null
                            ? undecodable("the line is not UTF-8 text, and is kept in base64")
                            : faultOf(line))
                    .map(fault -> BadRows.parsingError(line, fault)))
        .ifPresentOrElse(bad, () -> good.accept(line));
  }

  /** The bad row of a line that is too long; null for any other. */
  public static @Nullable BadRow oversized(String line) {
    return line.length() <= LONGEST
        ? null
        : BadRows.sizeViolation(
            line, line.length(), LONGEST, "an enriched event may have at most 8 MiB");
  }

  private static ObjectNode undecodable(String why) {
    ObjectNode fault = Jsons.object().put("type", "RowDecodingError");
    fault
        .putArray("errors")
        .addObject()
        .put("type", "UnhandledRowDecodingError")
        .put("message", why);
    return fault;
  }

  private static @Nullable ObjectNode faultOf(String line) {
    int width = EventCells.width(line);
    if (width == 1) {
      return Jsons.object().put("type", "NotTSV");
    } else if (width != EnrichedColumns.ALL.size()) {
      return Jsons.object()
          .put("type", "FieldNumberMismatch")
          .put("fieldCount", Math.min(width, LARGEST_REPORTED_WIDTH));
    }
    ArrayNode errors = Jsons.array();
    EventCells cells = EventCells.of(line);
    for (EventColumn column : EnrichedColumns.ALL) {
      if (!isValid(column, cells.get(column))) {
        String expected = column == EventColumn.EVENT_ID ? "a UUID" : column.type().description();
        errors
            .addObject()
            .put("type", "InvalidValue")
            .put("key", column.label())
            .put("value", cells.get(column))
            .put("message", "must be " + expected);
      }
    }
    return errors.isEmpty()
        ? null
        : Jsons.object().put("type", "RowDecodingError").set("errors", errors);
  }

  private static boolean isValid(EventColumn column, String text) {
    if (column == EventColumn.EVENT_ID) {
      return Uuids.canonical(text) != null;
    } else if (text.isEmpty()) {
      return column != EventColumn.COLLECTOR_TSTAMP;
    } else if (column.type() != CellType.JSON) {
      return CellValues.normalize(column.type(), text) != null;
    }
    try {
      EventCells.entitiesIn(column, text);
      return true;
    } catch (Refusal refusal) {
      return false;
    }
  }
}
