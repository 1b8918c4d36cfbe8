package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.recordstream.internal.RecordTally;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Reasons;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.event.EventCells;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes records through the chain, counts what comes out, and sends it to topics or on to files.
 */
final class Outlets implements Chain.Sink {

  private final Producers producers;
  private final RecordTally tally;
  private final BiConsumer<String, String> files;
  private final Chain.@Nullable Pass pass;
  private final Map<String, String> examples = new HashMap<>();
  private long records;

  /** {@code files} takes a table's name and a line. */
  Outlets(
      EnrichPlan plan, Producers producers, RecordTally tally, BiConsumer<String, String> files) {
    this.producers = producers;
    this.tally = tally;
    this.files = files;
    this.pass =
        plan.format() == InputFormat.ENRICHED
            ? null
            : plan.chain().get().begin(PayloadFormat.valueOf(plan.format().name()), this);
  }

  /** Takes a record, with its file and line, or its partition and offset. */
  void add(byte[] record, String source, long position) {
    records++;
    if (pass != null) {
      pass.add(record, source, position);
    } else {
      EnrichedLines.load(record, this::good, this::bad);
    }
  }

  /** Takes the bad row of a record that could not be read whole. */
  void refuse(BadRow row, String source, long position) {
    records++;
    if (pass != null) {
      pass.refuse(row, source, position);
    } else {
      bad(row);
    }
  }

  /** Returns once everything has come out, and the topics have their part. */
  void finish() {
    if (pass != null) {
      pass.finish();
    }
    producers.flush();
    tally.count(EnrichSummary.RECORDS, records);
  }

  @Override
  public void good(String line) {
    if (writeEvent(EnrichPlan.GOOD, line)) {
      tally.keep(1);
    }
  }

  @Override
  public void pii(String line) {
    if (writeEvent(EnrichPlan.PII, line)) {
      tally.count(EnrichSummary.PII_EVENTS, 1);
    }
  }

  @Override
  public void dropped() {
    tally.count(EnrichSummary.DROPPED, 1);
  }

  @Override
  public void bad(BadRow row) {
    BadRow fitting = row;
    if (producers.takes(EnrichPlan.BAD)) {
      int size = row.json().getBytes(UTF_8).length;
      int limit = producers.largestValue(EnrichPlan.BAD);
      fitting =
          size <= limit
              ? row
              : BadRows.sizeViolation(
                  row.json(), size, limit, "a bad row must fit in a Kafka record");
      producers.send(EnrichPlan.BAD, null, fitting.json().getBytes(UTF_8));
    } else {
      files.accept(EnrichPlan.BAD, row.json());
    }
    String json = fitting.json();
    tally.reject(
        fitting.type(), examples.computeIfAbsent(fitting.type(), type -> Reasons.of(json)));
    if (json.contains("\"error\":\"RepoFailure\"")) {
      tally.warn(
          "Some events are bad rows because a schema repository failed. Their lookupHistory says which.");
    }
  }

  private boolean writeEvent(String table, String line) {
    if (!producers.takes(table)) {
      files.accept(table, line);
      return true;
    }
    byte[] value = line.getBytes(UTF_8);
    int limit = producers.largestValue(table);
    String id = EventCells.of(line).get(EventColumn.EVENT_ID);
    if (value.length <= limit) {
      producers.send(table, id, value);
    } else if (table.equals(EnrichPlan.GOOD)) {
      bad(
          BadRows.sizeViolation(
              line, value.length, limit, "an enriched event must fit in a Kafka record"));
    } else {
      // Its text is the original values.
      bad(BadRows.sizeViolation(id, value.length, limit, "a PII event must fit in a Kafka record"));
    }
    return value.length <= limit;
  }
}
