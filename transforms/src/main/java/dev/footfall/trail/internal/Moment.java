package dev.footfall.trail.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.internal.Micros;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a question needs of one event. A trail is a list of these, in the events' order.
 *
 * @param time in microseconds from the epoch
 * @param day the local epoch day
 * @param matches a bit for each condition that the event meets, the first lowest
 * @param rank its place among other devices' events of that instant, from {@link #rankOf}
 * @param user who signed in with it
 * @param label its value in the column that the answer is broken down by
 */
public record Moment(
    long time, int day, int matches, int rank, @Nullable String user, @Nullable String label) {
  /** How many conditions {@link #matches} has room for. */
  public static final int MOST_CONDITIONS = Integer.SIZE;

  private static final int RANK = 3;
  private static final int NEW_DAY = 4;
  private static final int NEW_USER = 8;
  private static final int NEW_LABEL = 16;
  private static final Moment BLANK = new Moment(0, 0, 0, 0, null, null);

  /** Of an event, with its login. */
  public static Moment of(Event event, List<SerializableFunction<Event, Boolean>> conditions) {
    int matches = 0;
    for (int i = 0; i < conditions.size(); i++) {
      matches |= conditions.get(i).apply(event) ? 1 << i : 0;
    }
    return new Moment(
        event.timeMicros(),
        Micros.day(event.localMicros()),
        matches,
        rankOf(event.kind()),
        event.visitorId() == null ? event.userId() : event.loginId(),
        null);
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
              | (Objects.equals(next.user, last.user) ? 0 : NEW_USER)
              | (Objects.equals(next.label, last.label) ? 0 : NEW_LABEL);
      out.writeByte(changes | next.rank);
      out.writeLong(next.time - last.time);
      out.writeLong(next.matches);
      if ((changes & NEW_DAY) != 0) {
        out.writeLong(next.day);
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
              (changes & NEW_USER) != 0 ? in.readNullableString() : last.user,
              (changes & NEW_LABEL) != 0 ? in.readNullableString() : last.label);
      trail.add(last);
    }
  }
}
