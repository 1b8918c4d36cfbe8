package dev.footfall.fold;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import java.util.ArrayList;
import java.util.List;

/** What a rule makes of one key's events, when it is saved and restored after each of them. */
public record RuleTrial(List<Event> passed, List<Object> emitted) implements Emitter {
  public static RuleTrial of(Rule rule, Visitor key, List<Event> events) {
    RuleTrial trial = new RuleTrial(new ArrayList<>(), new ArrayList<>());
    Fold fold = rule.start(key, trial);
    for (Event event : events) {
      fold.add(event);
      Encoder saved = new Encoder();
      fold.save(saved);
      fold = rule.start(key, trial);
      fold.restore(new Decoder(saved.toByteArray()), rule.stateVersion());
    }
    fold.advanceTo(Fold.END);
    assertThat("nothing is held for ever", fold.deadline(), is(Fold.END));
    return trial;
  }

  @Override
  public void pass(Event event) {
    passed.add(event);
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    emitted.add(value);
  }
}
