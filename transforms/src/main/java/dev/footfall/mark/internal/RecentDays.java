package dev.footfall.mark.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import java.util.ArrayList;
import java.util.List;

/** The local days on which events fell, for as long as a later event could share one. */
public final class RecentDays {
  /** Clocks go back, so a day can return after the next has begun. */
  private static final long SLACK = 3 * Micros.HOUR;

  private final List<Seen> days = new ArrayList<>(1);

  /** Notes an event, and says whether it is the first on its day. */
  public boolean add(Event event) {
    advanceTo(event.timeMicros());
    int day = Micros.day(event.localMicros());
    for (int i = 0; i < days.size(); i++) {
      if (days.get(i).day() == day) {
        return false;
      }
    }
    long untilMidnight = (day + 1) * Micros.DAY - event.localMicros();
    days.add(new Seen(day, event.timeMicros() + untilMidnight + SLACK));
    return true;
  }

  /** Forgets the days that are over. */
  public void advanceTo(long time) {
    for (int i = days.size() - 1; i >= 0; i--) {
      if (days.get(i).expiry() <= time) {
        days.remove(i);
      }
    }
  }

  /** See {@link Fold#deadline}. */
  public long deadline() {
    long earliest = Fold.END;
    for (Seen seen : days) {
      earliest = Math.min(earliest, seen.expiry());
    }
    return earliest;
  }

  public void save(Encoder out) {
    out.writeList(
        days,
        seen -> {
          out.writeLong(seen.day());
          out.writeLong(seen.expiry());
        });
  }

  public void restore(Decoder in) {
    days.addAll(in.readList(state -> new Seen(state.readInt(), state.readLong())));
  }

  private record Seen(int day, long expiry) {}
}
