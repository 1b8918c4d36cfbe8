package dev.footfall.fold.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a run hands on of a visitor.
 *
 * @param rules what {@link RuleChain#save} wrote at the horizon; null if the rules held nothing
 * @param events the encoded events past the horizon, in any order
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record KeptVisitor(Visitor visitor, byte @Nullable [] rules, List<byte[]> events) {
  /** Brings a new chain of the run's rules to the horizon, and on through the events. */
  public void replay(RuleChain chain, long horizon) {
    if (rules != null) {
      chain.restore(new Decoder(rules));
    }
    chain.advanceTo(horizon);
    events.stream()
        .sorted(Arrays::compareUnsigned)
        .forEach(body -> chain.add(EventCodec.decodeBody(visitor, new Decoder(body))));
  }
}
