package dev.footfall.stream.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import org.junit.jupiter.api.Test;

class SendersTest {
  private final Senders senders = new Senders();

  @Test
  void timeWaitsForEverySenderAndForHandoffsThatWereOvertaken() {
    add(0, 1, 10);
    assertThat(senders.through(2), is(Micros.EARLIEST));
    add(1, 2, 30);
    assertThat(senders.through(2), is(Micros.EARLIEST));
    add(1, 1, 5);
    assertThat(senders.through(2), is(10L));
  }

  @Test
  void anEndThatCameEarlyCountsAfterARestoreAndMovesNoTime() {
    add(0, 2, Fold.END);
    Encoder saved = new Encoder();
    senders.encode(saved);
    Senders restored = new Senders();
    restored.restore(new Decoder(saved.toByteArray()));
    assertThat(restored.haveEnded(1), is(false));

    restored.add(new Handoff(0, 1, 7, new byte[0]));
    assertThat(restored.haveEnded(1), is(true));
    assertThat(restored.through(1), is(7L));
  }

  private void add(int sender, long number, long through) {
    senders.add(Handoff.decode(new Handoff(sender, number, through, new byte[0]).encode()));
  }
}
