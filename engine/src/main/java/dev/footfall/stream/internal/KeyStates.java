package dev.footfall.stream.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.stage.internal.KeyState;
import dev.footfall.stage.internal.Records;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.state.MapState;
import org.jspecify.annotations.Nullable;

/**
 * A bucket's keys, and an agenda of when to wake each. A timer for every key would cost the runner
 * more than the rules do; the agenda has a page for each ten minutes of event time. Keys are the
 * bytes that their records start with, a character each, since a runner's maps need equality.
 */
final class KeyStates {
  private static final long PAGE_SPAN = Micros.HOUR / 6;

  private final BucketHead head;
  private final MapState<String, byte[]> states;
  private final MapState<Long, byte[]> agenda;
  private final Map<Long, Encoder> changedPages = new HashMap<>();
  private final Encoder scratch = new Encoder();

  KeyStates(BucketHead head, MapState<String, byte[]> states, MapState<Long, byte[]> agenda) {
    this.head = head;
    this.states = states;
    this.agenda = agenda;
  }

  @Nullable KeyState get(byte[] key) {
    byte[] bytes = states.get(new String(key, ISO_8859_1)).read();
    return bytes == null ? null : decode(bytes);
  }

  /** Puts one state in place of another. Null is none. */
  void replace(byte[] key, @Nullable KeyState before, @Nullable KeyState after) {
    if (before != null) {
      count(key, before, -1);
    }
    if (after != null) {
      count(key, after, 1);
      scratch.clear();
      after.encode(scratch);
      states.put(new String(key, ISO_8859_1), scratch.toByteArray());
      if (before == null || before.wake() != after.wake()) {
        schedule(key, after.wake());
      }
    } else if (before != null) {
      states.remove(new String(key, ISO_8859_1));
    }
  }

  /** Takes the keys that are due by a time off the agenda. Some may since have been put off. */
  List<byte[]> takeDue(long time) {
    List<byte[]> due = new ArrayList<>();
    for (long number : Lists.newArrayList(agenda.keys().read())) {
      if (number * PAGE_SPAN <= time) {
        byte[] page = requireNonNull(agenda.get(number).read());
        agenda.remove(number);
        for (Decoder in = new Decoder(page); in.position() < page.length; ) {
          long wake = in.readLong();
          byte[] key = in.readBytes();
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

  /** Gives a sorter every key's state, as a record. */
  void addAllTo(ExternalSorter sorter) throws IOException {
    for (Map.Entry<String, byte[]> entry : states.entries().read()) {
      sorter.add(Records.state(entry.getKey().getBytes(ISO_8859_1), decode(entry.getValue())));
    }
  }

  /** Writes the agenda's changes to the state. */
  void save() {
    changedPages.forEach((number, page) -> agenda.put(number, page.toByteArray()));
    changedPages.clear();
  }

  void clear() {
    states.clear();
    agenda.clear();
  }

  private static KeyState decode(byte[] bytes) {
    return KeyState.decode(new Decoder(bytes), bytes.length);
  }

  private void schedule(byte[] key, long wake) {
    Encoder page = changedPages.computeIfAbsent(Math.floorDiv(wake, PAGE_SPAN), this::openPage);
    page.writeLong(wake);
    page.writeBytes(key);
  }

  private Encoder openPage(long number) {
    byte[] stored = requireNonNullElse(agenda.get(number).read(), new byte[0]);
    Encoder page = new Encoder();
    page.writeRaw(stored, 0, stored.length);
    return page;
  }

  private void count(byte[] key, KeyState state, long sign) {
    head.keys += sign;
    head.keyBytes += sign * (key.length + state.rules().length);
    for (int day : state.openDays()) {
      head.openDays.merge(day, sign, Long::sum);
      head.openDays.remove(day, 0L);
    }
  }
}
