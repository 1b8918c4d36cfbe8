package dev.footfall.paths.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.VisitorRecords;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives each of a device's steps to its person, as {@code analyze} did. A conversion's row names
 * that person. A touch is the user's who signed in within the gap before it, or else within the gap
 * after it, or else earlier, or else later.
 */
final class DeviceSteps implements VisitorRecords.Fold {
  private final String account;
  private final @Nullable String device;
  private final JourneyRules rules;
  private final boolean touchesNameUsers;
  private final Consumer<Encoder> out;
  private final Repeats repeats;
  private final Encoder record = new Encoder();

  /** The touches that a login within the gap would claim. */
  private final Deque<Step> waiting = new ArrayDeque<>();

  /** Those that had no user by then. The credited ones have been given to the device too. */
  private final Deque<Step> unclaimed = new ArrayDeque<>();

  private @Nullable Step login;

  /** The first conversion since that login which the next one claims. */
  private @Nullable Step guestOrder;

  DeviceSteps(
      String account,
      @Nullable String device,
      JourneyRules rules,
      boolean touchesNameUsers,
      Consumer<Encoder> out) {
    this.account = account;
    this.device = device;
    this.rules = rules;
    this.touchesNameUsers = touchesNameUsers;
    this.out = out;
    this.repeats = new Repeats(rules.policy().gap());
  }

  @Override
  public void add(Decoder bytes) {
    Step step = Step.decode(bytes);
    if (device == null || step.kind() == Step.Kind.AMENDMENT) {
      send(step, step.person());
      return;
    }
    while (!waiting.isEmpty() && !isWithinGap(waiting.getFirst(), step)) {
      stopWaiting();
    }
    if (step.kind() == Step.Kind.LOGIN) {
      logIn(step);
    } else if (step.kind() == Step.Kind.CONVERSION) {
      convert(step);
    } else if (repeats.isNew(step)) {
      if (login != null && isWithinGap(login, step)) {
        send(step, requireNonNullElse(step.person(), login.person()));
      } else {
        waiting.addLast(step);
      }
    }
  }

  private void logIn(Step step) {
    long from =
        guestOrder != null && isWithinGap(guestOrder, step) ? guestOrder.time() : step.time();
    for (Step touch : unclaimed) {
      boolean isLive =
          rules.policy().sameSession() || from - touch.time() <= rules.policy().lookback();
      if (isLive && !Objects.equals(step.person(), device)) {
        send(touch.claimed(from, touch.isCredited()), step.person());
      } else {
        leave(touch);
      }
    }
    unclaimed.clear();
    waiting.forEach(touch -> send(touch, step.person()));
    waiting.clear();
    login = step;
    guestOrder = null;
  }

  private void convert(Step conversion) {
    if (Objects.equals(conversion.person(), device)) {
      // No login follows within the gap, or the conversion would be that user's.
      while (!waiting.isEmpty()) {
        stopWaiting();
      }
      for (int left = unclaimed.size(); left > 0; left--) {
        Step touch = unclaimed.removeFirst();
        leave(touch);
        unclaimed.addLast(touch.claimed(touch.time(), /* credited= */ true));
      }
    } else if (guestOrder == null) {
      guestOrder = conversion;
    }
    send(conversion, conversion.person());
  }

  private void stopWaiting() {
    Step touch = waiting.removeFirst();
    String earlier = touchesNameUsers || login == null ? touch.person() : login.person();
    if (earlier != null) {
      send(touch, earlier);
    } else {
      unclaimed.addLast(touch);
      if (unclaimed.size() > Trail.MOST_TOUCHES) {
        leave(unclaimed.removeFirst());
      }
    }
  }

  @Override
  public void end() {
    while (!waiting.isEmpty()) {
      stopWaiting();
    }
    unclaimed.forEach(this::leave);
  }

  /** Gives an unclaimed touch to the device, unless that has it. */
  private void leave(Step touch) {
    if (!touch.isCredited()) {
      send(touch, device);
    }
  }

  private boolean isWithinGap(Step earlier, Step later) {
    return later.time() - earlier.time() <= rules.policy().gap();
  }

  private void send(Step step, @Nullable String person) {
    VisitorRecords.begin(account, person, record);
    step.encode(record);
    out.accept(record);
  }
}
