package dev.footfall.trail.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.event.internal.Defaults;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns devices' trails into people's. An event is the user's that it carries; or else, on its
 * device, who signed in within the gap before it, within the gap after it, earlier, or later.
 * Unlike attribution it sees the whole history, so it forgets no login.
 *
 * @param gap the session gap, in microseconds
 * @param lookback the time within which a user links a limited number of devices
 */
public record People(long gap, long lookback) implements Serializable {
  private static final Comparator<Moment> ACROSS_DEVICES =
      (a, b) -> a.time() == b.time() ? a.rank() - b.rank() : Long.compare(a.time(), b.time());

  /** Each user's share of a device's trail; none if nobody signed in on it. */
  public Collection<Share> split(String device, List<Moment> trail) {
    int next = nextLogin(trail, 0);
    if (next == trail.size()) {
      return List.of();
    }
    Map<String, Share> shares = new LinkedHashMap<>();
    Moment latest = null;
    int rank = 0;
    for (int i = 0; i < trail.size(); i++) {
      Moment moment = trail.get(i);
      if (i == next) {
        latest = moment;
        next = nextLogin(trail, i + 1);
      }
      Moment login = loginOf(moment, latest, next < trail.size() ? trail.get(next) : null);
      Share share =
          shares.computeIfAbsent(
              requireNonNull(login.user()),
              user -> new Share(user, login.time(), device, new ArrayList<>()));
      // Ranks never fall within an instant, so that sorting by them keeps the device's own order.
      boolean isTied = i > 0 && trail.get(i - 1).time() == moment.time();
      rank = isTied ? Math.max(rank, moment.rank()) : moment.rank();
      if (moment.matches() != 0) {
        share
            .trail()
            .add(
                new Moment(
                    moment.time(),
                    moment.day(),
                    moment.matches(),
                    rank,
                    moment.order(),
                    null,
                    moment.label()));
      }
    }
    return shares.values();
  }

  private static int nextLogin(List<Moment> trail, int from) {
    int at = from;
    while (at < trail.size() && trail.get(at).user() == null) {
      at++;
    }
    return at;
  }

  private Moment loginOf(Moment moment, @Nullable Moment before, @Nullable Moment after) {
    if (before == null) {
      return requireNonNull(after);
    }
    boolean isClaimed =
        moment.time() - before.time() > gap && after != null && after.time() - moment.time() <= gap;
    return isClaimed ? requireNonNull(after) : before;
  }

  /** Starts on a user's shares. The action gets each person that they make, with their trail. */
  public Joiner join(String user, BiConsumer<String, List<Moment>> action) {
    return new Joiner(user, lookback, action);
  }

  /** Joins one user's shares. A device past the limit is a person of its own. */
  public static final class Joiner {
    private final String user;
    private final long lookback;
    private final BiConsumer<String, List<Moment>> action;
    private final Deque<Long> recentLinks = new ArrayDeque<>();
    private final List<Moment> trail = new ArrayList<>();

    private Joiner(String user, long lookback, BiConsumer<String, List<Moment>> action) {
      this.user = user;
      this.lookback = lookback;
      this.action = action;
    }

    /** Takes the shares in the order of their first logins. */
    public void add(Share share) {
      if (share.firstLogin() == Share.NO_DEVICE) {
        trail.addAll(share.trail());
        return;
      }
      while (!recentLinks.isEmpty() && share.firstLogin() - recentLinks.getFirst() > lookback) {
        recentLinks.removeFirst();
      }
      if (recentLinks.size() < Defaults.MOST_DEVICES) {
        recentLinks.addLast(share.firstLogin());
        trail.addAll(share.trail());
      } else {
        Moment.countOrdersOnce(share.trail());
        action.accept(share.device(), share.trail());
      }
    }

    /** There are no more. */
    public void end() {
      trail.sort(ACROSS_DEVICES);
      Moment.countOrdersOnce(trail);
      action.accept(user, trail);
    }
  }
}
