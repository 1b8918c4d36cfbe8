package dev.footfall.attribution.internal;

import dev.footfall.attribution.NoTrigger;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Fold;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How recent orders were credited, so that a refund can take back what its order earned. */
final class CreditedOrders {
  private final long memory;

  /** By order id, oldest first. */
  private final Map<String, Remembered> orders = new LinkedHashMap<>();

  /** What earned a conversion: its touches, and its trigger or the reason why it has none. */
  record Cause(
      Journey journey,
      @Nullable Trigger trigger,
      @Nullable String triggerCampaign,
      @Nullable NoTrigger noTrigger) {
    static final Cause UNKNOWN = new Cause(Journey.EMPTY, null, null, NoTrigger.NO_AD);
  }

  private record Remembered(long time, Cause cause) {}

  CreditedOrders(long memory) {
    this.memory = memory;
  }

  void remember(String orderId, long time, Cause cause) {
    orders.remove(orderId);
    if (!cause.equals(Cause.UNKNOWN)) {
      orders.put(orderId, new Remembered(time, cause));
    }
  }

  Cause causeOf(@Nullable String orderId) {
    Remembered order = orders.get(orderId);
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

  void save(Encoder out) {
    out.writeList(
        orders.entrySet(),
        order -> {
          Cause cause = order.getValue().cause();
          out.writeString(order.getKey());
          out.writeLong(order.getValue().time());
          cause.journey().encode(out);
          ConversionCodec.writeConstant(cause.trigger(), out);
          out.writeString(cause.triggerCampaign());
          ConversionCodec.writeConstant(cause.noTrigger(), out);
        });
  }

  void restore(Decoder in, int version) {
    for (int left = in.readInt(); left > 0; left--) {
      remember(
          in.readString(),
          in.readLong(),
          new Cause(
              Journey.decode(in, version),
              ConversionCodec.constant(Trigger.class, in),
              in.readNullableString(),
              ConversionCodec.constant(NoTrigger.class, in)));
    }
  }
}
