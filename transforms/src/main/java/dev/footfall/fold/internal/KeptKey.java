package dev.footfall.fold.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that a run hands on of a visitor, an order id or a person.
 *
 * @param rules what {@link RuleChain#save} wrote at the horizon; null if the rules held nothing
 * @param events those past the horizon, in order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KeptKey(Visitor key, byte @Nullable [] rules, List<Event> events) {
  /** With some more events, each in its place. */
  public KeptKey with(Collection<Event> more) {
    return more.isEmpty()
        ? this
        : new KeptKey(
            key,
            rules,
            Stream.concat(events.stream(), more.stream())
                .sorted(Comparator.comparing(KeptKey::bodyOf, Arrays::compareUnsigned))
                .toList());
  }

  private static byte[] bodyOf(Event event) {
    Encoder body = new Encoder();
    EventCodec.encodeBody(event, body);
    return body.toByteArray();
  }

  /** Brings a new chain of some of the run's rules to the horizon, and on through the events. */
  public void replay(RuleChain chain, long horizon) {
    if (rules != null) {
      chain.restoreKnown(new Decoder(rules));
    }
    chain.advanceTo(horizon);
    events.forEach(chain::add);
  }
}
