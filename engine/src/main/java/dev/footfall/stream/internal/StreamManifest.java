package dev.footfall.stream.internal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.kafka.internal.PartitionRange;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * A stream run's entry in {@code _runs}. It is replaced each time files are published.
 *
 * @param version of this format
 * @param finished null until the run has reached its end offsets
 * @param commit how many times the run has published
 * @param rejectExamples for each reason, where its first row is and what is wrong with it
 * @param placeholders for each id of the event, how many were read as no id
 * @param figures each account's, over the whole folder
 * @param watermark before which every event is in the tables
 * @param files those of the run, listed once it has finished
 * @param totals whatever else the command counts
 */
public record StreamManifest(
    int version,
    int run,
    String command,
    String started,
    String updated,
    @Nullable String finished,
    long commit,
    Map<String, String> flags,
    List<Input> inputs,
    RunCounts counts,
    Map<String, Long> excludedByReason,
    Map<String, Long> rejectedByReason,
    Map<String, String> rejectExamples,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Long> placeholders,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Map<String, BigDecimal>> figures,
    @Nullable String watermark,
    State state,
    List<Output> files,
    List<String> warnings,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) @JsonSetter(nulls = Nulls.AS_EMPTY)
        Map<String, Long> totals) {
  public static final int VERSION = 1;

  /** A partition, with the run's first offset and the one after its last so far. */
  public record Input(String topic, int partition, long from, long to) {}

  /** What is remembered: visitors, and the bytes of their states and of the events that wait. */
  public record State(long visitors, long bytes) {}

  /** A table's file, by its path within the folder. */
  public record Output(String path) {}

  /** A run's partitions, given the next offsets of those that it has read from, by their labels. */
  public static List<Input> inputsOf(StreamPlan plan, Map<String, Long> offsets) {
    List<TopicPartition> read = offsets.keySet().stream().map(PartitionRange::idOf).toList();
    return PartitionRange.withAdded(plan.reading().partitions(), read).stream()
        .map(
            range ->
                new Input(
                    range.topic(),
                    range.partition(),
                    range.start(),
                    offsets.getOrDefault(PartitionRange.label(range.id()), range.start())))
        .toList();
  }

  /** Each partition's next offset. */
  public Map<TopicPartition, Long> offsets() {
    return inputs.stream()
        .collect(
            Collectors.toMap(
                input -> new TopicPartition(input.topic(), input.partition()), Input::to));
  }

  /** The same, as a run's last. */
  public StreamManifest finishedWith(List<Output> all) {
    return new StreamManifest(
        version,
        run,
        command,
        started,
        updated,
        updated,
        commit,
        flags,
        inputs,
        counts,
        excludedByReason,
        rejectedByReason,
        rejectExamples,
        placeholders,
        figures,
        watermark,
        state,
        all,
        warnings,
        totals);
  }
}
