package dev.footfall.attribution.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hands a device's touches, ads and conversions to their people. One whose user is not sure waits a
 * gap for a login. It then goes to the device's earlier user, or stays with the device.
 */
final class Handover {
  private static final long NEVER = Long.MIN_VALUE;

  private final AttributionRule rule;
  private final Visitor visitor;
  private final Emitter out;
  private final Deque<Waiting> waiting = new ArrayDeque<>(1);

  /** The time of the latest thing handed over. No later login may claim anything up to it. */
  private long handedUntil = NEVER;

  /** Numbers what is handed over, so that things of one instant keep their order. */
  private long count;

  private record Waiting(Contact contact, @Nullable String earlierUser) {}

  Handover(AttributionRule rule, Visitor visitor, Emitter out) {
    this.rule = rule;
    this.visitor = visitor;
    this.out = out;
  }

  /** Takes a touch or ad of the current event. */
  void add(Contact contact, Owner owner) {
    String user = owner.userId;
    if (user != null && owner.isSure) {
      send(contact, contact.time(), user);
    } else {
      waiting.addLast(new Waiting(contact, user));
    }
  }

  /** Whether a touch or ad is past its wait, and has stayed with the device. */
  boolean isUnclaimed(long time, long now) {
    return time > handedUntil && time + rule.policy().gap() < now;
  }

  /**
   * Gives a user who has just signed in some unclaimed contacts from a time on, and all that wait.
   */
  void login(String user, Iterable<Contact> unclaimed, long from) {
    unclaimed.forEach(contact -> send(contact, from, user));
    while (!waiting.isEmpty()) {
      Contact contact = waiting.removeFirst().contact();
      send(contact, contact.time(), user);
    }
  }

  void send(Conversion conversion, long time, String user) {
    send(
        EventKind.CONVERSION,
        time,
        time,
        user,
        bytes -> ConversionCodec.INSTANCE.encode(conversion, bytes));
  }

  private void send(Contact contact, long from, String user) {
    handedUntil = Math.max(handedUntil, contact.time());
    send(EventKind.OTHER, contact.time(), from, user, contact::encode);
  }

  private void send(EventKind kind, long time, long from, String user, Consumer<Encoder> content) {
    Encoder attachment = new Encoder();
    attachment.writeLong(rule.stateVersion());
    content.accept(attachment);
    HexFormat hex = HexFormat.of();
    out.emit(
        FoldKey.TO_PERSON,
        Event.atMicros(from)
            .account(visitor.account())
            .visitorId(visitor.id())
            .userId(user)
            .kind(kind)
            // Events of one time and kind are folded in the order of their ids.
            .eventId(
                hex.toHexDigits(time ^ Long.MIN_VALUE)
                    + visitor.key()
                    + " "
                    + hex.toHexDigits(count++))
            .attachment(attachment)
            .build());
  }

  void advanceTo(long time) {
    while (!waiting.isEmpty() && waiting.getFirst().contact().time() + rule.policy().gap() < time) {
      Waiting oldest = waiting.removeFirst();
      if (oldest.earlierUser() != null) {
        send(oldest.contact(), oldest.contact().time(), oldest.earlierUser());
      }
    }
    if (handedUntil != NEVER && lastUseOfHandedUntil() < time) {
      handedUntil = NEVER;
    }
  }

  private long lastUseOfHandedUntil() {
    return handedUntil + rule.longestWindow() + rule.policy().gap();
  }

  long deadline() {
    if (!waiting.isEmpty()) {
      return waiting.getFirst().contact().time() + rule.policy().gap() + 1;
    }
    return handedUntil == NEVER ? Fold.END : lastUseOfHandedUntil() + 1;
  }

  void save(Encoder state) {
    state.writeList(
        waiting,
        each -> {
          each.contact().encode(state);
          state.writeString(each.earlierUser());
        });
    state.writeLong(count);
    state.writeBoolean(handedUntil != NEVER);
    if (handedUntil != NEVER) {
      state.writeLong(handedUntil);
    }
  }

  void restore(Decoder state, int version) {
    waiting.addAll(
        state.readList(in -> new Waiting(Contact.decode(in, version), in.readNullableString())));
    count = state.readLong();
    handedUntil = state.readBoolean() ? state.readLong() : NEVER;
  }
}
