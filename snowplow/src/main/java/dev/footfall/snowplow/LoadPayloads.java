package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.source.RawRecord;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads a collector's records. Takes bounded or unbounded input and adds no shuffle. Each record
 * comes out once, as a request or a bad row; a log's header lines give nothing.
 */
public final class LoadPayloads
    extends PTransform<
        PCollection<RawRecord>, WithFailures.Result<PCollection<CollectorPayload>, BadRow>> {
  private static final long serialVersionUID = 1;

  private final PayloadFormat format;

  private LoadPayloads(PayloadFormat format) {
    this.format = format;
  }

  /** For records of one format. */
  public static LoadPayloads of(PayloadFormat format) {
    return new LoadPayloads(requireNonNull(format, "format"));
  }

  @Override
  public WithFailures.Result<PCollection<CollectorPayload>, BadRow> expand(
      PCollection<RawRecord> records) {
    return FallibleStep.apply(
        records,
        "Load",
        CollectorPayload.class,
        (record, good, bad) ->
            Payloads.load(format, FallibleStep.bytes(record), record.line(), good, bad));
  }
}
