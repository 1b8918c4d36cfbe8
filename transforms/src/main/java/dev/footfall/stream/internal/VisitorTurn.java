package dev.footfall.stream.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.totals.internal.Mark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One visitor's part in one flush: the rules, restored, fed and saved again. */
final class VisitorTurn implements Emitter {
  /** Deadlines that only free memory are met together, at most this much after the first. */
  private static final long TIDY_WITHIN = Micros.DAY;

  private final Visitor visitor;
  private final @Nullable SavedVisitor before;
  private final Emitter results;
  private final RuleChain chain;
  private final List<Integer> openDays = new ArrayList<>(1);
  private boolean lookingAhead;
  private boolean quiet = true;

  VisitorTurn(List<Rule> rules, VisitorKey key, @Nullable SavedVisitor before, Emitter results) {
    this.visitor = key.visitor();
    this.before = before;
    this.results = results;
    this.chain = new RuleChain(rules, visitor, this);
    if (before != null) {
      chain.restore(new Decoder(before.rules()));
    }
  }

  /** Folds encoded events, given in any order and all before a time, and then advances to it. */
  void fold(List<byte[]> bodies, long until) {
    bodies.sort(Arrays::compareUnsigned);
    for (byte[] body : bodies) {
      chain.add(EventCodec.decodeBody(visitor, new Decoder(body)));
    }
    chain.advanceTo(until);
  }

  /**
   * Saves the rules, unless they hold nothing. It then lets their time run out, unrecorded, to
   * learn when they would next emit and which days that would count towards.
   */
  @Nullable SavedVisitor save(long now, Encoder scratch) {
    long first = chain.deadline();
    if (first == Fold.END) {
      return null;
    }
    scratch.clear();
    chain.save(scratch);
    lookingAhead = true;
    long wake = first;
    for (long time = now; quiet && time < chain.deadline() && chain.deadline() != Fold.END; ) {
      time = chain.deadline();
      chain.advanceTo(time);
      wake = time <= first + TIDY_WITHIN ? time : wake;
    }
    chain.advanceTo(Fold.END);
    if (before != null && before.wake() > now) {
      // An early call does no harm, and spares a busy visitor an entry in the agenda for each
      // flush.
      wake = Math.min(wake, before.wake());
    }
    return new SavedVisitor(Math.max(wake, now + 1), quiet, openDays, scratch.toByteArray());
  }

  @Override
  public void pass(Event event) {
    results.pass(event);
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    if (!lookingAhead) {
      results.emit(outlet, value);
      return;
    }
    quiet = false;
    if (value instanceof Mark mark) {
      holdOpen(mark.day());
    } else if (value instanceof Conversion conversion) {
      holdOpen(Micros.day(Micros.of(conversion.localTime())));
    }
  }

  private void holdOpen(int day) {
    if (!openDays.contains(day)) {
      openDays.add(day);
    }
  }
}
