package dev.footfall.fold;

import static com.google.common.base.Preconditions.checkArgument;

import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Packs a bounded fold's results into blocks, each keyed by its output's tag. Runners copy and
 * check every element, even one that no step reads, so only the outputs that are asked for are
 * unpacked.
 */
final class ResultBlocks implements Emitter {
  private static final int BLOCK_BYTES = 128 << 10;

  private final DoFn.OutputReceiver<KV<String, byte[]>> out;
  private final Encoder record = new Encoder();
  private final Pending events = new Pending(Folded.EVENTS, new Block());
  private final Map<String, Pending> byOutlet = new HashMap<>();

  private record Pending(TupleTag<?> tag, Block block) {}

  ResultBlocks(List<Rule> rules, DoFn.OutputReceiver<KV<String, byte[]>> out) {
    this.out = out;
    for (Rule rule : rules) {
      for (Outlet<?> outlet : rule.outlets()) {
        byOutlet.put(outlet.name(), new Pending(Folded.tag(outlet), new Block()));
      }
    }
  }

  /** Adds the step that gives one output's values. */
  static <T> PCollection<T> unpack(
      PCollection<KV<String, byte[]>> blocks, TupleTag<T> tag, Codec<T> codec) {
    return blocks
        .apply(blocks.getName() + "/" + tag.getId(), ParDo.of(new UnpackFn<>(tag.getId(), codec)))
        .setCoder(CodecCoder.of(codec));
  }

  @Override
  public void pass(Event event) {
    add(events, EventCodec.INSTANCE, event);
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    Pending pending = byOutlet.get(outlet.name());
    checkArgument(pending != null, "no rule lists %s among its outlets()", outlet.name());
    add(pending, outlet.codec(), value);
  }

  /** Sends the blocks that are not full. */
  void flush() {
    send(events);
    byOutlet.values().forEach(this::send);
  }

  private <T> void add(Pending pending, Codec<T> codec, T value) {
    record.clear();
    codec.encode(value, record);
    pending.block().add(record.array(), 0, record.size());
    if (pending.block().size() >= BLOCK_BYTES) {
      send(pending);
    }
  }

  private void send(Pending pending) {
    if (pending.block().size() > 0) {
      out.output(KV.of(pending.tag().getId(), pending.block().takeCompressed()));
    }
  }

  private static final class UnpackFn<T> extends DoFn<KV<String, byte[]>, T> {
    private static final long serialVersionUID = 1;

    private final String tag;
    private final Codec<T> codec;

    UnpackFn(String tag, Codec<T> codec) {
      this.tag = tag;
      this.codec = codec;
    }

    @ProcessElement
    public void process(@Element KV<String, byte[]> block, OutputReceiver<T> out)
        throws IOException {
      if (block.getKey().equals(tag)) {
        RecordCursor records = Block.records(Block.decompress(block.getValue()));
        while (records.next()) {
          out.output(codec.decode(records.decoder()));
        }
      }
    }
  }
}
