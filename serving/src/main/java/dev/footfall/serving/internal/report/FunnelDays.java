package dev.footfall.serving.internal.report;

import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.fold.Fold;
import dev.footfall.funnel.internal.Attempts;
import dev.footfall.funnel.internal.Climb;
import dev.footfall.trail.internal.Moment;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * An account's funnel. People cannot be added up by day, so it keeps how far each got from each day
 * on which they began, and counts the furthest within a range.
 */
final class FunnelDays {
  /** The steps that are counted, and those of the default that no event fits. */
  record Steps(List<String> steps, List<String> absent, String window) {}

  /** Of the people who have not reached a step, {@code open} still can. */
  record Count(long reached, long open) {}

  final Steps steps;

  // An entry for each person and day, with a person's together.
  private final IntArrayList days = new IntArrayList();
  private final IntArrayList furthest = new IntArrayList();
  private final BitSet isOpen = new BitSet();
  private final BitSet endsAPerson = new BitSet();

  private record Reach(int steps, boolean isOpen) {
    Reach or(Reach other) {
      return new Reach(Math.max(steps, other.steps), isOpen || other.isOpen);
    }
  }

  FunnelDays(Steps steps) {
    this.steps = steps;
  }

  /** Takes one person's trail. */
  void add(FunnelQuestion question, List<Moment> trail) {
    Map<Integer, Reach> byDay = new TreeMap<>();
    Attempts attempts =
        new Attempts(
            question.steps(),
            question.window(),
            (Climb climb) ->
                byDay.merge(
                    climb.day(),
                    new Reach(climb.reached(), question.isOpen(climb.timeOf(0))),
                    Reach::or));
    trail.forEach(moment -> attempts.add(moment, /* mayBegin= */ true));
    attempts.advanceTo(Fold.END);
    byDay.forEach(
        (day, reach) -> {
          isOpen.set(days.size(), reach.isOpen());
          days.add(day.intValue());
          furthest.add(reach.steps());
        });
    if (!byDay.isEmpty()) {
      endsAPerson.set(days.size() - 1);
    }
  }

  /** For each step, of the attempts that began on some days. */
  List<Count> count(Span span) {
    long[] reached = new long[steps.steps().size()];
    long[] open = new long[reached.length];
    int best = 0;
    boolean mayGoOn = false;
    for (int at = 0; at < days.size(); at++) {
      if (span.covers(days.getInt(at))) {
        best = Math.max(best, furthest.getInt(at));
        mayGoOn |= isOpen.get(at);
      }
      if (endsAPerson.get(at)) {
        for (int step = 0; step < reached.length; step++) {
          reached[step] += step < best ? 1 : 0;
          open[step] += step >= best && mayGoOn ? 1 : 0;
        }
        best = 0;
        mayGoOn = false;
      }
    }
    return IntStream.range(0, reached.length)
        .mapToObj(step -> new Count(reached[step], open[step]))
        .toList();
  }
}
