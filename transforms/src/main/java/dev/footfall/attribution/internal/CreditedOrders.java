package dev.footfall.attribution.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.fold.Fold;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How recent orders were credited, so that a refund can take back what its order earned. */
final class CreditedOrders {
  /** Bounds the memory of a shared id, each of whose many orders has many campaigns behind it. */
  static final int MOST_STOPS = 500_000;

  private final long memory;

  /** Oldest first. */
  private final Map<Key, Remembered> orders = new LinkedHashMap<>();

  /** Those with more than one stop, likewise, and all their stops. */
  private final Set<Key> shared = new LinkedHashSet<>();

  private int stops;

  private record Key(@Nullable String visitorId, @Nullable String orderId) {}

  private record Remembered(long time, Cause cause) {
    int stops() {
      return cause.journey().stops().size();
    }
  }

  CreditedOrders(long memory) {
    this.memory = memory;
  }

  /** Remembers a conversion's cause, if it is an order that a later row could name. */
  void remember(Conversion conversion, long time, Cause cause) {
    if (conversion.isOrder() && conversion.orderId() != null) {
      Key key = new Key(conversion.visitorId(), conversion.orderId());
      forget(key);
      if (!cause.equals(Cause.UNKNOWN)) {
        add(key, new Remembered(time, cause));
      }
    }
  }

  private void add(Key key, Remembered order) {
    orders.put(key, order);
    if (order.stops() > 1) {
      shared.add(key);
      stops += order.stops();
    }
    while (stops > MOST_STOPS) {
      Key oldest = shared.iterator().next();
      Remembered whole = requireNonNull(orders.get(oldest));
      orders.put(oldest, new Remembered(whole.time(), whole.cause().withLastTouchOnly()));
      release(oldest, whole);
    }
  }

  private void forget(Key key) {
    Remembered order = orders.remove(key);
    if (order != null) {
      release(key, order);
    }
  }

  private void release(Key key, Remembered order) {
    stops -= shared.remove(key) ? order.stops() : 0;
  }

  /** The cause of the order that a conversion amends. */
  Cause causeOf(Conversion amendment) {
    Remembered order = orders.get(new Key(amendment.visitorId(), amendment.orderId()));
    return order == null ? Cause.UNKNOWN : order.cause();
  }

  void advanceTo(long time) {
    while (!orders.isEmpty() && deadline() <= time) {
      forget(orders.keySet().iterator().next());
    }
  }

  long deadline() {
    return orders.isEmpty() ? Fold.END : orders.values().iterator().next().time() + memory + 1;
  }

  boolean namesAnyUserOf(Erasure erased) {
    return orders.values().stream().anyMatch(order -> erased.hasUser(order.cause().userId()));
  }

  void erase(Erasure erased) {
    List.copyOf(Sets.filter(orders.keySet(), key -> erased.hasVisitor(key.visitorId())))
        .forEach(this::forget);
  }

  void save(Encoder out) {
    out.writeList(
        orders.entrySet(),
        order -> {
          out.writeString(order.getKey().visitorId());
          out.writeString(order.getKey().orderId());
          out.writeLong(order.getValue().time());
          order.getValue().cause().encode(out);
        });
  }

  void restore(Decoder in, int version) {
    for (int left = in.readInt(); left > 0; left--) {
      add(
          new Key(in.readNullableString(), in.readNullableString()),
          new Remembered(in.readLong(), Cause.decode(in, version)));
    }
  }
}
