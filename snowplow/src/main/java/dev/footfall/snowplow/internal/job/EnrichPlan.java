package dev.footfall.snowplow.internal.job;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.internal.chain.Chain;
import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.snowplow.internal.enrichment.Enricher;
import dev.footfall.snowplow.internal.shred.DedupRecords;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.source.UnusableInputException;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * What a run is asked to do. It travels to the workers.
 *
 * @param topics for those of the tables good, bad and pii that go to Kafka
 * @param dedup the steps before shredding
 * @param memory how long a kept event's id and fingerprint are remembered
 */
public record EnrichPlan(
    InputFormat format,
    EnrichConfig config,
    Map<String, OutputTopic> topics,
    boolean shreds,
    Set<DedupStep> dedup,
    Duration memory,
    PerProcess<Chain> chain)
    implements Serializable {
  public static final String COMMAND = "enrich";
  public static final String GOOD = "good";
  public static final String BAD = "bad";
  public static final String PII = "pii";

  public EnrichPlan(
      InputFormat format,
      EnrichConfig config,
      Map<String, OutputTopic> topics,
      boolean shreds,
      Set<DedupStep> dedup,
      Duration memory) {
    this(format, config, topics, shreds, dedup, memory, new PerProcess<>(() -> new Chain(config)));
  }

  /**
   * Whether a table is written to the folder. Original values never go to one that was not named.
   */
  boolean hasFiles(String table) {
    return !topics.containsKey(table) && !(table.equals(PII) && topics.containsKey(GOOD));
  }

  /** Writes an event's record for deduplication, and gives the hash of its id. */
  @CanIgnoreReturnValue
  long sortable(String line, Encoder out) {
    return format == InputFormat.ENRICHED
        ? DedupRecords.event(line, out)
        : DedupRecords.eventByContent(line, out);
  }

  long nowMillis() {
    return config.etlTime().orElseGet(Instant::now).toEpochMilli();
  }

  /** Reads the configuration and reaches the topics, so that a fault stops the run at its start. */
  public void check(Consumer<String> warnings) {
    Enricher enricher = chain.get().enricher();
    enricher.notes().forEach(warnings);
    if (enricher.masks().emitsPii() && !hasFiles(PII) && !topics.containsKey(PII)) {
      throw new UnusableInputException(
          "The PII enrichment has emitEvent, but its events have nowhere to go. Name a topic with --piiOutput, or set emitEvent to false.");
    }
    topics.values().forEach(OutputTopic::check);
  }
}
