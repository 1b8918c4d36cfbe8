package dev.footfall.fold;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.fold.internal.KeyedEvents;
import dev.footfall.shuffle.internal.BucketWriter;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Packs bounded events into blocks by their key's bucket, so that a shuffle has few elements. */
final class PackFn extends DoFn<Event, KV<Integer, byte[]>> {
  private static final long serialVersionUID = 1;

  private final FoldKey stage;
  private final int buckets;
  private transient @Nullable Bundle bundle;

  private record Bundle(BucketWriter writer, Encoder record, List<KV<Integer, byte[]>> full) {}

  PackFn(FoldKey stage, int buckets) {
    this.stage = stage;
    this.buckets = buckets;
  }

  @StartBundle
  public void start() {
    List<KV<Integer, byte[]>> full = new ArrayList<>();
    BucketWriter writer =
        new BucketWriter(
            buckets, (bucket, block) -> full.add(KV.of(bucket, block.takeCompressed())));
    bundle = new Bundle(writer, new Encoder(), full);
  }

  @ProcessElement
  public void process(@Element Event event, OutputReceiver<KV<Integer, byte[]>> out) {
    Bundle current = requireNonNull(bundle);
    Encoder record = current.record();
    record.clear();
    long hash = KeyedEvents.writeKey(KeyedEvents.keyOf(stage, event), record);
    KeyedEvents.writeEvent(stage, event, record);
    current.writer().add(hash, record);
    if (!current.full().isEmpty()) {
      current.full().forEach(out::output);
      current.full().clear();
    }
  }

  @FinishBundle
  public void finish(FinishBundleContext out) {
    Bundle current = requireNonNull(bundle);
    bundle = null;
    current.writer().flush();
    for (KV<Integer, byte[]> block : current.full()) {
      out.output(block, GlobalWindow.INSTANCE.maxTimestamp(), GlobalWindow.INSTANCE);
    }
  }
}
