package dev.footfall.kafka.internal;

import dev.footfall.event.Event;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a record to be of its topic's format if some row of it is not rejected. */
public final class FormatProbe implements RecordProbe {
  private final RecordFormat format;
  private final Map<String, RecordFormat.Parser> parsers = new HashMap<>();
  private boolean parses;
  private @Nullable String fault;

  public FormatProbe(RecordFormat format) {
    this.format = format;
  }

  @Override
  public Optional<String> faultOf(String topic, RecordBatch.Entry record) {
    parses = false;
    fault = null;
    parsers
        .computeIfAbsent(topic, absent -> format.ofTopic(topic).parser(new Sink()))
        .parse(record.offset(), record.value());
    return Optional.ofNullable(parses ? null : fault);
  }

  @Override
  public String advice() {
    return "Check --format, --header and --columns; Avro and Protobuf are not read. To go on regardless, pass --maxRejectShare=1.";
  }

  @Override
  public int fewestToStop(ReadPlan plan) {
    return plan.hasEnd() ? 1 : RecordProbe.super.fewestToStop(plan);
  }

  private final class Sink implements RowSink {
    @Override
    public void event(Event event, RawRow row) {
      parses = true;
    }

    @Override
    public void exclude(String reason) {
      parses = true;
    }

    @Override
    public void reject(RawRow row, RejectReason reason, String detail) {
      fault = fault == null ? detail : fault;
    }

    @Override
    public void warn(String message) {}
  }
}
