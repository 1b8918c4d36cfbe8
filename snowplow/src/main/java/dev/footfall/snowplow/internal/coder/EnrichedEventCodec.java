package dev.footfall.snowplow.internal.coder;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.EnrichedEvent;

/** Encodes enriched events. */
enum EnrichedEventCodec implements Codec<EnrichedEvent> {
  INSTANCE;

  @Override
  public void encode(EnrichedEvent event, Encoder out) {
    out.writeString(event.line());
  }

  @Override
  public EnrichedEvent decode(Decoder in) {
    return new EnrichedEvent(in.readString());
  }
}
