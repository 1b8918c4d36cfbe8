package dev.footfall.snowplow;

import static java.util.Objects.requireNonNull;

import dev.footfall.snowplow.internal.chain.PerProcess;
import dev.footfall.snowplow.internal.enrichment.Masks;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.source.RawRecord;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithFailures;
import org.apache.beam.sdk.values.PCollection;

/**
 * Reads a collector's records. Takes bounded or unbounded input and adds no shuffle. Each record
 * comes out once, as a request or a bad row, as does each item of a compressed batch; a log's
 * header lines give nothing.
 */
public final class LoadPayloads
    extends PTransform<
        PCollection<RawRecord>, WithFailures.Result<PCollection<CollectorPayload>, BadRow>> {
  private static final long serialVersionUID = 1;

  private final PayloadFormat format;
  private final EnrichConfig config;

  private LoadPayloads(PayloadFormat format, EnrichConfig config) {
    this.format = format;
    this.config = config;
  }

  /** For records of one format, in a pipeline that masks nothing. */
  public static LoadPayloads of(PayloadFormat format) {
    return of(format, EnrichConfig.create());
  }

  /** Its bad rows hide what the configuration's {@code anon_ip} and PII enrichments hide. */
  public static LoadPayloads of(PayloadFormat format, EnrichConfig config) {
    return new LoadPayloads(requireNonNull(format, "format"), requireNonNull(config, "config"));
  }

  @Override
  public WithFailures.Result<PCollection<CollectorPayload>, BadRow> expand(
      PCollection<RawRecord> records) {
    PerProcess<Masks> masks = FallibleStep.loadMasks(records, config);
    return FallibleStep.apply(
        records,
        "Load",
        CollectorPayload.class,
        (record, good, bad) ->
            Payloads.load(
                format,
                FallibleStep.bytes(record),
                record.line(),
                good,
                row -> bad.accept(masks.get().hide(row, record.source() + ":" + record.line()))));
  }
}
