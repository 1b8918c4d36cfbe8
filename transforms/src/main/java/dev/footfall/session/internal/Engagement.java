package dev.footfall.session.internal;

import com.google.common.math.LongMath;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.PageView;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A session's page views, and the time that pings, or the source, show the visitor to be active.
 */
final class Engagement {
  /** More tabs than anyone has open. It bounds the state of a session that never ends. */
  private static final int MOST_VIEWS_REMEMBERED = 256;

  private static final int TIMED_WITH_NO_BEATS = -1;
  private static final long NO_PING = Long.MIN_VALUE;

  /** The latest heartbeat of each view by a hash of its id, the longest silent first. */
  private @Nullable Long2LongLinkedOpenHashMap beats;

  /** Whether the source measures engaged time itself. */
  private boolean isTimed;

  private long pageViews;
  private long engaged;

  void add(Event event, Heartbeat heartbeat) {
    PageView view = event.pageView();
    boolean isPing = event.kind() == EventKind.PING;
    Duration measured = event.engagedTime();
    if (measured != null) {
      isTimed = true;
      engaged = LongMath.saturatedAdd(engaged, TimeUnit.MICROSECONDS.convert(measured));
    }
    if (measured != null || (view == null && !isPing)) {
      pageViews += event.isPageView() ? 1 : 0;
    } else if (isPing || event.isPageView()) {
      // With no id, a ping belongs to the latest page view.
      long id = view == null ? pageViews : Hashes.of(view.id());
      pageViews += view == null || beats().containsKey(id) ? 0 : 1;
      long latest = beats().getOrDefault(id, NO_PING);
      long beat =
          Math.floorDiv(
              view == null ? event.timeMicros() : view.deviceMicros(), heartbeat.interval());
      if (isPing && beat != latest) {
        engaged += latest == NO_PING ? heartbeat.first() : heartbeat.interval();
      }
      beats().putAndMoveToLast(id, isPing ? beat : latest);
      if (beats().size() > MOST_VIEWS_REMEMBERED) {
        beats().removeFirstLong();
      }
    }
  }

  long pageViews() {
    return pageViews;
  }

  /** Null if the session shows no sign of a tracker that pings or measures it. */
  @Nullable Duration engagedTime() {
    return beats == null && !isTimed ? null : Duration.of(engaged, ChronoUnit.MICROS);
  }

  void save(Encoder out) {
    out.writeLong(pageViews);
    out.writeLong(engaged);
    out.writeLong(beats != null ? beats.size() : isTimed ? TIMED_WITH_NO_BEATS : 0);
    if (beats != null) {
      beats.forEach(
          (id, beat) -> {
            out.writeFixedLong(id);
            out.writeLong(beat);
          });
    }
  }

  void restore(Decoder in) {
    pageViews = in.readLong();
    engaged = in.readLong();
    int count = in.readInt();
    isTimed = count == TIMED_WITH_NO_BEATS;
    for (int left = count; left > 0; left--) {
      beats().put(in.readFixedLong(), in.readLong());
    }
  }

  private Long2LongLinkedOpenHashMap beats() {
    if (beats == null) {
      beats = new Long2LongLinkedOpenHashMap(4);
    }
    return beats;
  }
}
