package dev.footfall.snowplow.internal.coder;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.EnrichedEvent;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.ShreddedRow;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CoderProviderRegistrar;
import org.apache.beam.sdk.coders.CoderProviders;
import org.apache.beam.sdk.values.TypeDescriptor;

/** The coders of the public transforms' elements, which Beam also infers in users' own steps. */
public final class SnowplowCoders implements CoderProviderRegistrar {
  private static final Map<Class<?>, Codec<?>> CODECS =
      Map.of(
          CollectorPayload.class, PayloadCodec.INSTANCE,
          RawEvent.class, RawEventCodec.INSTANCE,
          EnrichedEvent.class, EnrichedEventCodec.INSTANCE,
          BadRow.class, BadRowCodec.INSTANCE,
          ShreddedRow.class, ShreddedRowCodec.INSTANCE);

  @SuppressWarnings("unchecked") // Each codec is listed under its own type.
  public static <T> Coder<T> of(Class<T> type) {
    return CodecCoder.of((Codec<T>) requireNonNull(CODECS.get(type)));
  }

  @Override
  public List<CoderProvider> getCoderProviders() {
    return CODECS.keySet().stream()
        .map(type -> CoderProviders.forCoder(TypeDescriptor.of(type), of(type)))
        .toList();
  }
}
