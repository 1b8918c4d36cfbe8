package dev.footfall.event.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import java.util.List;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CoderProviderRegistrar;
import org.apache.beam.sdk.coders.CoderProviders;
import org.apache.beam.sdk.values.TypeDescriptor;

/** Lets Beam infer the coder of events in users' own steps. */
public final class EventCoderRegistrar implements CoderProviderRegistrar {
  @Override
  public List<CoderProvider> getCoderProviders() {
    return List.of(CoderProviders.forCoder(TypeDescriptor.of(Event.class), EventCodec.coder()));
  }
}
