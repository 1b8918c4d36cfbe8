package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.relay.internal.RelayTally;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.bad.BadRows;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.event.EventCells;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.snowplow.internal.text.Jsons;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes records through the chain, counts what comes out, and sends it to topics or on to files.
 */
final class Outlets implements Chain.Sink {
  private static final int LONGEST_EXAMPLE = 300;

  private final EnrichPlan plan;
  private final Producers producers;
  private final RelayTally tally;
  private final BiConsumer<String, String> files;
  private final Chain.@Nullable Pass pass;
  private final Map<String, String> examples = new HashMap<>();
  private long records;

  /** {@code files} takes a table's name and a line. */
  Outlets(
      EnrichPlan plan, Producers producers, RelayTally tally, BiConsumer<String, String> files) {
    this.plan = plan;
    this.producers = producers;
    this.tally = tally;
    this.files = files;
    this.pass =
        plan.format() == InputFormat.ENRICHED
            ? null
            : Chain.of(plan.config()).begin(PayloadFormat.valueOf(plan.format().name()), this);
  }

  /** Takes a record, with its line or offset. */
  void add(byte[] record, long position) {
    records++;
    if (pass != null) {
      pass.add(record, position);
      return;
    }
    String line = new String(record, UTF_8).replace("\n", "");
    try {
      EventCells.check(line);
    } catch (Refusal refusal) {
      bad(BadRows.parsingError(line, refusal));
      return;
    }
    good(line);
  }

  /** Takes a record that was too large to read whole. */
  void addOversized(byte[] start, long size) {
    records++;
    bad(Payloads.tooLarge(start, size));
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
    tally.reject(fitting.type(), examples.computeIfAbsent(fitting.type(), type -> reasonIn(json)));
    if (json.contains("\"error\":\"RepoFailure\"")) {
      tally.warn(
          "Some events are bad rows because a schema repository failed. Their lookupHistory says which.");
    }
  }

  private boolean writeEvent(String table, String line) {
    if (!producers.takes(table)) {
      if (plan.hasFiles(table)) {
        files.accept(table, line);
      }
      return plan.hasFiles(table);
    }
    byte[] value = line.getBytes(UTF_8);
    int limit = producers.largestValue(table);
    if (value.length <= limit) {
      producers.send(table, EventCells.of(line).get(EventColumn.EVENT_ID), value);
    } else if (table.equals(EnrichPlan.GOOD)) {
      bad(
          BadRows.sizeViolation(
              line, value.length, limit, "an enriched event must fit in a Kafka record"));
    } else {
      tally.warn(
          "Some PII events are too large for --piiOutput, and are left out. Raise max.request.size in --kafkaConfig.");
    }
    return value.length <= limit;
  }

  /** A bad row's first reason in a few words, without the values that it quotes. */
  private static String reasonIn(String badRow) {
    try {
      JsonNode failure = Jsons.parseWrapped(badRow).path("data").path("failure");
      JsonNode first = failure.has("messages") ? failure.path("messages").path(0) : failure;
      return StringUtils.abbreviate(
          words(first.path("message").isObject() ? first.path("message") : first)
              .collect(Collectors.joining(": ")),
          LONGEST_EXAMPLE);
    } catch (Jsons.NotJsonException e) {
      return "deeply nested JSON";
    }
  }

  private static Stream<String> words(JsonNode message) {
    if (message.isTextual()) {
      return Stream.of(message.textValue());
    } else if (message.isArray()) {
      return words(message.path(0));
    }
    return Stream.of(
            "type",
            "schemaKey",
            "schemaCriterion",
            "field",
            "payloadField",
            "key",
            "repository",
            "expectation",
            "error",
            "dataReports",
            "schemaIssues",
            "lookupHistory",
            "errors",
            "message")
        .filter(message::has)
        .flatMap(name -> words(message.get(name)));
  }
}
