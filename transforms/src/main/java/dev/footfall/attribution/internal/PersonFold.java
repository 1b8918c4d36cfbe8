package dev.footfall.attribution.internal;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Defaults;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Fold;
import java.math.BigDecimal;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Credits one user's conversions to the touches and ads of all that user's devices. */
final class PersonFold implements Fold {
  private final AttributionRule rule;
  private final Visitor person;
  private final Emitter out;
  private final Contacts contacts;
  private final CreditedOrders credited;

  /** When each device was last heard of, the longest silent first. */
  private final Map<String, Long> linked = new LinkedHashMap<>(2);

  /** The devices that came too late to be linked, likewise. Each is credited on its own. */
  private final Map<String, Unlinked> unlinked = new LinkedHashMap<>(0);

  private boolean isCounted;

  private record Unlinked(long lastSeen, Contacts contacts) {}

  PersonFold(AttributionRule rule, Visitor person, Emitter out) {
    this.rule = rule;
    this.person = person;
    this.out = out;
    this.contacts = new Contacts(rule);
    this.credited = new CreditedOrders(rule.orderMemory());
  }

  @Override
  public void add(Event event) {
    long now = event.timeMicros();
    advanceTo(now);
    Decoder attached = event.attachment();
    if (attached == null) {
      contactsOf(event.visitorId(), now);
    } else {
      int version = attached.readInt();
      if (event.kind() == EventKind.CONVERSION) {
        credit(ConversionCodec.INSTANCE.decode(attached), now);
      } else {
        contactsOf(event.visitorId(), now)
            .add(Contact.decode(attached, version), event.visitorId(), now);
      }
    }
    out.pass(event);
  }

  private void credit(Conversion conversion, long now) {
    Cause cause;
    if (conversion.isAmendment()) {
      cause = credited.causeOf(conversion);
    } else if (conversion.isRefund()) {
      cause = Cause.ofUser(person.key());
    } else {
      Contacts own = contactsOf(conversion.visitorId(), now);
      cause = own.causeOf(conversion, now, own == contacts ? person.key() : null);
    }
    credited.remember(conversion, now, cause);
    cause.credit(conversion, rule, out);
  }

  /** Notes that a device is in use, and gives the contacts that it shares. */
  @CanIgnoreReturnValue
  private Contacts contactsOf(@Nullable String device, long now) {
    if (device == null) {
      return contacts;
    }
    Unlinked alone = unlinked.remove(device);
    if (alone == null && (linked.remove(device) != null || linked.size() < Defaults.MOST_DEVICES)) {
      linked.put(device, now);
      if (linked.size() > 1 && !isCounted) {
        isCounted = true;
        count(Attribute.PEOPLE_ON_SEVERAL_DEVICES);
      }
      return contacts;
    }
    if (alone == null && unlinked.isEmpty()) {
      count(Attribute.CROWDED_USER_IDS);
    }
    Contacts own = alone == null ? new Contacts(rule) : alone.contacts();
    unlinked.put(device, new Unlinked(now, own));
    return own;
  }

  private void count(String figure) {
    out.emit(Figure.OUTLET, new Figure(person.account(), figure, BigDecimal.ONE));
  }

  @Override
  public void advanceTo(long time) {
    contacts.advanceTo(time);
    credited.advanceTo(time);
    while (nextUnlink() <= time && !linked.isEmpty()) {
      removeFirst(linked);
    }
    while (nextLapse() <= time && !unlinked.isEmpty()) {
      removeFirst(unlinked);
    }
    isCounted &= !linked.isEmpty();
  }

  private long nextUnlink() {
    return linked.isEmpty()
        ? END
        : linked.values().iterator().next() + rule.policy().lookback() + 1;
  }

  private long nextLapse() {
    return unlinked.isEmpty()
        ? END
        : unlinked.values().iterator().next().lastSeen() + rule.longestWindow() + 1;
  }

  private static void removeFirst(Map<String, ?> devices) {
    Iterator<String> oldest = devices.keySet().iterator();
    oldest.next();
    oldest.remove();
  }

  @Override
  public long deadline() {
    return Longs.min(contacts.deadline(), credited.deadline(), nextUnlink(), nextLapse());
  }

  @Override
  public void erase(Erasure erased) {
    contacts.erase(erased);
    credited.erase(erased);
    linked.keySet().removeIf(erased::hasVisitor);
    unlinked.keySet().removeIf(erased::hasVisitor);
  }

  @Override
  public void save(Encoder state) {
    contacts.save(state);
    credited.save(state);
    state.writeBoolean(isCounted);
    state.writeList(
        linked.entrySet(),
        device -> {
          state.writeString(device.getKey());
          state.writeLong(device.getValue());
        });
    state.writeList(
        unlinked.entrySet(),
        device -> {
          state.writeString(device.getKey());
          state.writeLong(device.getValue().lastSeen());
          device.getValue().contacts().save(state);
        });
  }

  @Override
  public void restore(Decoder state, int version) {
    contacts.restore(state, version);
    credited.restore(state, version);
    isCounted = state.readBoolean();
    for (int left = state.readInt(); left > 0; left--) {
      linked.put(state.readString(), state.readLong());
    }
    for (int left = state.readInt(); left > 0; left--) {
      Contacts own = new Contacts(rule);
      unlinked.put(state.readString(), new Unlinked(state.readLong(), own));
      own.restore(state, version);
    }
  }
}
