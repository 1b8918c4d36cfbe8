package dev.footfall.snowplow;

import com.google.common.collect.Iterators;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.internal.coder.SnowplowCoders;
import dev.footfall.snowplow.internal.shred.DedupRecords;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.snowplow.internal.shred.Deduplicator;
import dev.footfall.sort.internal.ExternalSorter;
import java.io.IOException;
import java.util.EnumSet;
import java.util.Iterator;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Keeps one copy of each event id and fingerprint, the earliest enriched. Different events that
 * share an id each get a new, repeatable id and a {@code duplicate} entity. It groups by id within
 * each window, so unbounded input must be windowed. Memory does not grow with an id's events.
 */
public final class DeduplicateEvents
    extends PTransform<PCollection<EnrichedEvent>, PCollection<EnrichedEvent>> {
  private static final long serialVersionUID = 1;

  private DeduplicateEvents() {}

  /** Natural deduplication, then synthetic. */
  public static DeduplicateEvents create() {
    return new DeduplicateEvents();
  }

  @Override
  public PCollection<EnrichedEvent> expand(PCollection<EnrichedEvent> events) {
    return events
        .apply("KeyById", ParDo.of(new KeyFn()))
        .apply("GroupById", GroupByKey.create())
        .apply("Deduplicate", ParDo.of(new DeduplicateFn()))
        .setCoder(SnowplowCoders.of(EnrichedEvent.class));
  }

  private static final class KeyFn extends DoFn<EnrichedEvent, KV<Long, String>> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element EnrichedEvent event, OutputReceiver<KV<Long, String>> out) {
      out.output(KV.of(DedupRecords.hashOfId(event.line()), event.line()));
    }
  }

  private static final class DeduplicateFn extends DoFn<KV<Long, Iterable<String>>, EnrichedEvent> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(
        @Element KV<Long, Iterable<String>> group, OutputReceiver<EnrichedEvent> out)
        throws IOException {
      Iterator<String> lines = group.getValue().iterator();
      String first = lines.next();
      if (!lines.hasNext()) {
        out.output(new EnrichedEvent(first));
        return;
      }
      try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
        Encoder record = new Encoder();
        for (Iterator<String> all = Iterators.concat(Iterators.singletonIterator(first), lines);
            all.hasNext(); ) {
          DedupRecords.event(all.next(), record);
          sorter.add(record);
        }
        new Deduplicator(
                EnumSet.of(DedupStep.NATURAL, DedupStep.SYNTHETIC),
                Deduplicator.Memory.NONE,
                line -> out.output(new EnrichedEvent(line)))
            .run(sorter.sorted());
      }
    }
  }
}
