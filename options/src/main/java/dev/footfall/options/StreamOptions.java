package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Description;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The flags of a command whose input is {@code kafka://host:port/topic}. */
@FlagGroup(
    title = "Kafka",
    flags = "checkpointDir startFrom stopAtEnd flushInterval idleTimeout consumerGroup kafkaConfig")
public interface StreamOptions extends PipelineOptions {
  @Description(
      "Where a new stream starts: earliest, latest, committed (by --consumerGroup) or a time such as 2026-03-01T00:00:00Z. Default: earliest.")
  @Nullable String getStartFrom();

  void setStartFrom(String value);

  @Description("Read a topic up to the offsets seen at the start, and then finish like a batch.")
  boolean getStopAtEnd();

  void setStopAtEnd(boolean value);

  /** The flag {@code --checkpointDir}. Spark has a property of that name, with a default. */
  @Description("Where a stream on Flink keeps the checkpoints that the same command resumes from.")
  @Nullable String getStreamCheckpointDir();

  void setStreamCheckpointDir(String value);

  @Description("How often a stream writes files. Default: 1m.")
  @Nullable String getFlushInterval();

  void setFlushInterval(String value);

  @Description(
      "After how long a silent partition follows the others, and a silent topic the wall clock. Default: 20s for a partition, never for a topic.")
  @Nullable String getIdleTimeout();

  void setIdleTimeout(String value);

  @Description("The Kafka consumer group to which a stream commits its offsets. Default: none.")
  @Nullable String getConsumerGroup();

  void setConsumerGroup(String value);

  @Description("A file of Kafka client properties, such as those for SASL and TLS.")
  @Nullable String getKafkaConfig();

  void setKafkaConfig(String value);
}
