package dev.footfall.attribution.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.fold.Fold;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How recent orders were credited, so that a refund can take back what its order earned. */
final class CreditedOrders {
  private final long memory;

  /** Oldest first. */
  private final Map<Key, Remembered> orders = new LinkedHashMap<>();

  private record Key(@Nullable String visitorId, @Nullable String orderId) {}

  private record Remembered(long time, Cause cause) {}

  CreditedOrders(long memory) {
    this.memory = memory;
  }

  /** Remembers a conversion's cause, if it is an order that a later row could name. */
  void remember(Conversion conversion, long time, Cause cause) {
    if (conversion.isOrder() && conversion.orderId() != null) {
      Key key = new Key(conversion.visitorId(), conversion.orderId());
      orders.remove(key);
      if (!cause.equals(Cause.UNKNOWN)) {
        orders.put(key, new Remembered(time, cause));
      }
    }
  }

  /** The cause of the order that a conversion amends. */
  Cause causeOf(Conversion amendment) {
    Remembered order = orders.get(new Key(amendment.visitorId(), amendment.orderId()));
    return order == null ? Cause.UNKNOWN : order.cause();
  }

  void advanceTo(long time) {
    Iterator<Remembered> oldest = orders.values().iterator();
    while (oldest.hasNext() && oldest.next().time() + memory < time) {
      oldest.remove();
    }
  }

  long deadline() {
    return orders.isEmpty() ? Fold.END : orders.values().iterator().next().time() + memory + 1;
  }

  boolean namesAnyUserOf(Erasure erased) {
    return orders.values().stream().anyMatch(order -> erased.hasUser(order.cause().userId()));
  }

  void erase(Erasure erased) {
    orders.keySet().removeIf(key -> erased.hasVisitor(key.visitorId()));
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
      orders.put(
          new Key(in.readNullableString(), in.readNullableString()),
          new Remembered(in.readLong(), Cause.decode(in, version)));
    }
  }
}
