package dev.footfall.testing.internal.traffic;

import dev.footfall.testing.internal.Hashes;
import org.jspecify.annotations.Nullable;

/** Who signs in during a visit, and from which of its steps until which. */
record SignIn(@Nullable String user, int from, int until) {
  static final SignIn NOBODY = new SignIn(null, 0, 0);

  private static final int DAILY_ROWS_FOR_EACH_USER = 30;

  /** A third of the devices are a customer's, who has several. One in five of those is shared. */
  static SignIn of(Visit visit, TrafficPlan plan, Dice dice) {
    long device = visit.visitor();
    if (!plan.people()) {
      return visit.loyal()
          ? new SignIn("u" + Hashes.below(1_000_000, device, 2), 0, visit.steps())
          : NOBODY;
    }
    if ((!visit.loyal() && Hashes.below(3, device, 8) > 0) || dice.chance(0.25)) {
      return NOBODY;
    }
    int users = 3 + (int) (plan.hits() / plan.days() / DAILY_ROWS_FOR_EACH_USER);
    boolean isGuest = Hashes.below(5, device, 9) == 0 && dice.chance(0.5);
    int from = dice.chance(0.5) ? 0 : dice.below(visit.steps());
    return new SignIn(
        "u" + Hashes.below(users, device, isGuest ? 10 : 2),
        from,
        dice.chance(0.7) ? visit.steps() : from + 1);
  }

  boolean covers(int step) {
    return step >= from && step < until;
  }
}
