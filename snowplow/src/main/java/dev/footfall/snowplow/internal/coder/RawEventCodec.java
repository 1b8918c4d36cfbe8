package dev.footfall.snowplow.internal.coder;

import com.google.common.collect.ImmutableMap;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.RawEvent;
import java.util.Map;
import java.util.TreeMap;

/** Encodes raw events. */
enum RawEventCodec implements Codec<RawEvent> {
  INSTANCE;

  @Override
  public void encode(RawEvent event, Encoder out) {
    PayloadCodec.INSTANCE.encode(event.request(), out);
    out.writeLong(event.index());
    out.writeList(
        new TreeMap<>(event.parameters()).entrySet(),
        parameter -> {
          out.writeString(parameter.getKey());
          out.writeString(parameter.getValue());
        });
  }

  @Override
  public RawEvent decode(Decoder in) {
    return new RawEvent(
        PayloadCodec.INSTANCE.decode(in),
        in.readInt(),
        ImmutableMap.copyOf(in.readList(pair -> Map.entry(pair.readString(), pair.readString()))));
  }
}
