package dev.footfall.fold;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.VisitPosition;
import dev.footfall.event.Visitor;
import org.apache.beam.sdk.coders.ByteArrayCoder;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.IterableCoder;
import org.apache.beam.sdk.coders.KvCoder;
import org.apache.beam.sdk.extensions.sorter.BufferedExternalSorter;
import org.apache.beam.sdk.extensions.sorter.ExternalSorter.Options.SorterType;
import org.apache.beam.sdk.extensions.sorter.SortValues;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Groups each visitor's events and sorts them: a secondary sort, which spills to disk when a group
 * is large. The order is that of {@link EventCodec}, so it never depends on the runner or on the
 * order of the input. Read each group once, in a step with no side input, or a runner may hold it
 * in memory. Unbounded input must be windowed, and is sorted within each pane.
 */
public final class SortByTime
    extends PTransform<PCollection<KV<Visitor, Event>>, PCollection<KV<Visitor, Iterable<Event>>>> {
  private static final long serialVersionUID = 1;
  private static final VisitPosition NO_VISIT = new VisitPosition(0, 0, 0);

  private final boolean byVisit;

  private SortByTime(boolean byVisit) {
    this.byVisit = byVisit;
  }

  /** Sorts by time. */
  public static SortByTime create() {
    return new SortByTime(false);
  }

  /** Sorts Adobe hits by visit and {@code visit_page_num}, even where their times disagree. */
  public static SortByTime byVisitAndPage() {
    return new SortByTime(true);
  }

  @Override
  public PCollection<KV<Visitor, Iterable<Event>>> expand(PCollection<KV<Visitor, Event>> events) {
    Coder<Visitor> visitors = CodecCoder.of(Visitor.CODEC);
    BufferedExternalSorter.Options sorter =
        BufferedExternalSorter.options()
            .withExternalSorterType(SorterType.NATIVE)
            .withTempLocation(System.getProperty("java.io.tmpdir"));
    return events
        .apply("Encode", ParDo.of(new EncodeFn(byVisit)))
        .setCoder(KvCoder.of(visitors, KvCoder.of(ByteArrayCoder.of(), ByteArrayCoder.of())))
        .apply("Group", GroupByKey.create())
        .apply("Sort", SortValues.create(sorter))
        .apply("Decode", ParDo.of(new DecodeFn(byVisit ? 3 * Long.BYTES : 0)))
        .setCoder(KvCoder.of(visitors, IterableCoder.of(EventCodec.coder())));
  }

  /** An event's body sorts as it should, so it is all key and no value. */
  private static final class EncodeFn
      extends DoFn<KV<Visitor, Event>, KV<Visitor, KV<byte[], byte[]>>> {
    private static final long serialVersionUID = 1;

    private final boolean byVisit;

    EncodeFn(boolean byVisit) {
      this.byVisit = byVisit;
    }

    @ProcessElement
    public void process(
        @Element KV<Visitor, Event> keyed, OutputReceiver<KV<Visitor, KV<byte[], byte[]>>> out) {
      Encoder key = new Encoder();
      if (byVisit) {
        VisitPosition position = requireNonNullElse(keyed.getValue().visitPosition(), NO_VISIT);
        key.writeFixedLong(position.visitStart());
        key.writeFixedLong(position.visitNumber());
        key.writeFixedLong(position.hitNumber());
      }
      EventCodec.encodeBody(keyed.getValue(), key);
      out.output(KV.of(keyed.getKey(), KV.of(key.toByteArray(), new byte[0])));
    }
  }

  private static final class DecodeFn
      extends DoFn<KV<Visitor, Iterable<KV<byte[], byte[]>>>, KV<Visitor, Iterable<Event>>> {
    private static final long serialVersionUID = 1;

    private final int bodyOffset;

    DecodeFn(int bodyOffset) {
      this.bodyOffset = bodyOffset;
    }

    @ProcessElement
    public void process(
        @Element KV<Visitor, Iterable<KV<byte[], byte[]>>> group,
        OutputReceiver<KV<Visitor, Iterable<Event>>> out) {
      Visitor visitor = group.getKey();
      Iterable<Event> events =
          Iterables.transform(
              group.getValue(),
              pair -> EventCodec.decodeBody(visitor, new Decoder(pair.getKey(), bodyOffset)));
      out.output(KV.of(visitor, events));
    }
  }
}
