package dev.footfall.trail.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventFilter;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Micros;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What a question needs of one event. A trail is a list of these, in the events' order.
 *
 * @param time in microseconds from the epoch
 * @param day the local epoch day
 * @param matches a bit for each condition that the event meets, the first lowest
 * @param rank its place among other devices' events of that instant, from {@link #rankOf}
 * @param order the hash of the order that it is a row of; else 0
 * @param user who signed in with it
 * @param label its value in the column that the answer is broken down by
 */
public record Moment(
    long time,
    int day,
    int matches,
    int rank,
    long order,
    @Nullable String user,
    @Nullable String label) {
  /** How many conditions {@link #matches} has room for. */
  public static final int MOST_CONDITIONS = Integer.SIZE;

  private static final int RANK = 3;
  private static final int NEW_DAY = 4;
  private static final int NEW_USER = 8;
  private static final int NEW_LABEL = 16;
  private static final int HAS_ORDER = 32;
  private static final Moment BLANK = new Moment(0, 0, 0, 0, 0, null, null);

  /** Of an event, with its login. */
  public static Moment of(Event event, List<EventFilter> conditions) {
    String orderId = event.orderId();
    int matches = 0;
    for (int i = 0; i < conditions.size(); i++) {
      matches |= conditions.get(i).picks(event) ? 1 << i : 0;
    }
    return new Moment(
        event.timeMicros(),
        Micros.day(event.localMicros()),
        matches,
        rankOf(event.kind()),
        orderId == null || !isSale(event) ? 0 : Hashes.of(orderId),
        event.visitorId() == null ? event.userId() : event.loginId(),
        null);
  }

  /** Whether an event is a conversion that gives no money back. */
  public static boolean isSale(Event event) {
    BigDecimal revenue = event.revenue();
    return event.kind() == EventKind.CONVERSION && (revenue == null || revenue.signum() >= 0);
  }

  /**
   * Lets each order of a whole trail meet a condition once, so that its further lines, reloaded
   * receipts and copies do not pass for more orders.
   */
  public static void countOrdersOnce(List<Moment> trail) {
    Map<Long, Integer> met = null;
    for (int i = 0; i < trail.size(); i++) {
      Moment row = trail.get(i);
      if (row.order != 0) {
        met = met == null ? new HashMap<>() : met;
        int earlier = met.getOrDefault(row.order, 0);
        met.put(row.order, earlier | row.matches);
        trail.set(
            i,
            new Moment(
                row.time, row.day, row.matches & ~earlier, row.rank, 0, row.user, row.label));
      }
    }
  }

  /** At one instant an impression comes first, then a click, and a conversion last. */
  public static int rankOf(EventKind kind) {
    return switch (kind) {
      case IMPRESSION -> 0;
      case CLICK -> 1;
      case CONVERSION -> 3;
      default -> 2;
    };
  }

  /** Writes a trail. Most of a moment repeats the one before it, and takes no bytes. */
  public static void encode(List<Moment> trail, Encoder out) {
    out.writeLong(trail.size());
    Moment last = BLANK;
    for (Moment next : trail) {
      int changes =
          (next.day != last.day ? NEW_DAY : 0)
              | (next.order != 0 ? HAS_ORDER : 0)
              | (Objects.equals(next.user, last.user) ? 0 : NEW_USER)
              | (Objects.equals(next.label, last.label) ? 0 : NEW_LABEL);
      out.writeByte(changes | next.rank);
      out.writeLong(next.time - last.time);
      out.writeLong(next.matches);
      if ((changes & NEW_DAY) != 0) {
        out.writeLong(next.day);
      }
      if ((changes & HAS_ORDER) != 0) {
        out.writeFixedLong(next.order);
      }
      if ((changes & NEW_USER) != 0) {
        out.writeString(next.user);
      }
      if ((changes & NEW_LABEL) != 0) {
        out.writeString(next.label);
      }
      last = next;
    }
  }

  /** Adds what {@link #encode} wrote to a trail. */
  public static void decode(Decoder in, List<Moment> trail) {
    Moment last = BLANK;
    for (int left = in.readInt(); left > 0; left--) {
      int changes = in.readByte();
      long time = last.time + in.readLong();
      int matches = in.readInt();
      last =
          new Moment(
              time,
              (changes & NEW_DAY) != 0 ? in.readInt() : last.day,
              matches,
              changes & RANK,
              (changes & HAS_ORDER) != 0 ? in.readFixedLong() : 0,
              (changes & NEW_USER) != 0 ? in.readNullableString() : last.user,
              (changes & NEW_LABEL) != 0 ? in.readNullableString() : last.label);
      trail.add(last);
    }
  }
}
