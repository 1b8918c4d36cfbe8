package dev.footfall.snowplow.internal.job;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.internal.event.EnrichedLines;
import dev.footfall.snowplow.internal.payload.Payloads;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Takes any record that can be taken apart, even if its events are then bad rows. It quotes nothing
 * of a record, which may hold what the enrichments would hide.
 */
record PayloadProbe(InputFormat format) implements RecordProbe {
  @Override
  public Optional<String> faultOf(String topic, RecordBatch.Entry record) {
    byte[] value = requireNonNullElse(record.value(), new byte[0]);
    List<Object> loaded = new ArrayList<>();
    if (format == InputFormat.ENRICHED) {
      EnrichedLines.load(value, loaded::add, bad -> {});
    } else {
      Payloads.load(
          PayloadFormat.valueOf(format.name()), value, record.offset(), loaded::add, bad -> {});
    }
    return loaded.isEmpty()
        ? Optional.of("it is no record of --format=" + format.name().toLowerCase(Locale.ROOT))
        : Optional.empty();
  }

  @Override
  public String advice() {
    return "Check --input and --format. The command goes on once the topic has such a record.";
  }
}
