package dev.footfall.funnel.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Fold;
import dev.footfall.trail.internal.Moment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * One person's attempts that are under way. Each waits in the queue of its next step, oldest first,
 * and moves once for each step, so the work is linear however many there are.
 */
public final class Attempts {
  private final int steps;
  private final long window;
  private final Consumer<Climb> ended;

  /** At 0, those that have reached one step. */
  private final List<Deque<Climb>> waiting = new ArrayList<>();

  /** Attempts that reach equally far end in the order in which they began. */
  public Attempts(int steps, long window, Consumer<Climb> ended) {
    this.steps = steps;
    this.window = window;
    this.ended = ended;
    for (int step = 1; step < steps; step++) {
      waiting.add(new ArrayDeque<>());
    }
  }

  /** Takes the next event, which begins an attempt if it may and meets the first step. */
  public void add(Moment moment, boolean mayBegin) {
    advanceTo(moment.time());
    // From the last step back, so that the event moves no attempt twice.
    for (int step = steps - 1; step > 0; step--) {
      Deque<Climb> queue = waiting.get(step - 1);
      while ((moment.matches() >>> step & 1) != 0 && !queue.isEmpty()) {
        move(queue.removeFirst(), moment.time());
      }
    }
    if (mayBegin && (moment.matches() & 1) != 0) {
      move(new Climb(moment.day(), moment.label(), steps), moment.time());
    }
  }

  private void move(Climb climb, long time) {
    climb.reach(time);
    if (climb.reached() == steps) {
      ended.accept(climb);
    } else {
      waiting.get(climb.reached() - 1).addLast(climb);
    }
  }

  /** Ends those whose windows close before a time. After {@link Fold#END}, it is as new. */
  public void advanceTo(long time) {
    for (int i = waiting.size() - 1; i >= 0; i--) {
      Deque<Climb> queue = waiting.get(i);
      while (!queue.isEmpty() && queue.getFirst().timeOf(0) + window < time) {
        ended.accept(queue.removeFirst());
      }
    }
  }

  long deadline() {
    return waiting.stream()
        .filter(queue -> !queue.isEmpty())
        .mapToLong(queue -> queue.getFirst().timeOf(0) + window + 1)
        .min()
        .orElse(Fold.END);
  }

  void save(Encoder out) {
    out.writeList(waiting.stream().flatMap(Deque::stream).toList(), climb -> climb.save(out));
  }

  void restore(Decoder in) {
    for (Climb climb : in.readList(saved -> Climb.restore(saved, steps))) {
      waiting.get(climb.reached() - 1).addLast(climb);
    }
  }
}
