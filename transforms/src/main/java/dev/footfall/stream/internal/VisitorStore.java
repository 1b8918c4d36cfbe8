package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.internal.StateVersions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.state.MapState;
import org.jspecify.annotations.Nullable;

/**
 * A bucket's visitors, and an agenda of when to wake each. A timer for every visitor would cost the
 * runner more than the rules do; the agenda has a page for each ten minutes of event time.
 */
final class VisitorStore {
  private static final int PAGE_VERSION = 1;
  private static final long PAGE_SPAN = Micros.HOUR / 6;

  private final BucketHead head;
  private final MapState<String, byte[]> visitors;
  private final MapState<Long, byte[]> agenda;
  private final Map<Long, Encoder> changedPages = new HashMap<>();

  VisitorStore(BucketHead head, MapState<String, byte[]> visitors, MapState<Long, byte[]> agenda) {
    this.head = head;
    this.visitors = visitors;
    this.agenda = agenda;
  }

  @Nullable SavedVisitor get(VisitorKey key) {
    byte[] bytes = visitors.get(key.text()).read();
    return bytes == null ? null : SavedVisitor.decode(bytes);
  }

  /** Puts one state in place of another. Null is none. */
  void replace(VisitorKey key, @Nullable SavedVisitor before, @Nullable SavedVisitor after) {
    if (before != null) {
      count(key, before, -1);
    }
    if (after != null) {
      count(key, after, 1);
      visitors.put(key.text(), after.encode());
      if (before == null || before.wake() != after.wake()) {
        schedule(key, after.wake());
      }
    } else if (before != null) {
      visitors.remove(key.text());
    }
  }

  /** Takes the visitors who are due by a time off the agenda. Some may since have been put off. */
  List<VisitorKey> takeDue(long time) {
    List<VisitorKey> due = new ArrayList<>();
    for (long number : Lists.newArrayList(agenda.keys().read())) {
      if (number * PAGE_SPAN <= time) {
        byte[] page = requireNonNull(agenda.get(number).read());
        agenda.remove(number);
        Decoder in = new Decoder(page);
        StateVersions.check(in, PAGE_VERSION);
        while (in.position() < page.length) {
          long wake = in.readLong();
          VisitorKey key = VisitorKey.decode(in);
          if (wake <= time) {
            due.add(key);
          } else {
            schedule(key, wake);
          }
        }
      }
    }
    return due;
  }

  /** Every visitor's key and encoded state. */
  Iterable<Map.Entry<String, byte[]>> all() {
    return visitors.entries().read();
  }

  /** Writes the agenda's changes to the state. */
  void save() {
    changedPages.forEach((number, page) -> agenda.put(number, page.toByteArray()));
    changedPages.clear();
  }

  private void schedule(VisitorKey key, long wake) {
    Encoder page = changedPages.computeIfAbsent(Math.floorDiv(wake, PAGE_SPAN), this::openPage);
    page.writeLong(wake);
    key.encode(page);
  }

  private Encoder openPage(long number) {
    byte[] stored = requireNonNullElse(agenda.get(number).read(), new byte[] {PAGE_VERSION});
    Encoder page = new Encoder();
    page.writeRaw(stored, 0, stored.length);
    return page;
  }

  private void count(VisitorKey key, SavedVisitor visitor, long sign) {
    head.visitors += sign;
    head.visitorBytes += sign * (key.text().length() + visitor.rules().length);
    for (int day : visitor.openDays()) {
      head.openDays.merge(day, sign, Long::sum);
      head.openDays.remove(day, 0L);
    }
  }
}
