package dev.footfall.event;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.math.BigDecimal;

/**
 * What a conversion's row turned out to be, once it was compared with its order's earlier rows.
 *
 * @param role what it belongs to
 * @param sinceMicros when that began. Rows with one order id and this time are one conversion.
 * @param revenue what the row adds to it, or would have added. That is not the row's own revenue
 *     where the order has a total.
 */
public record OrderPart(Role role, long sinceMicros, BigDecimal revenue) {
  /** What a row belongs to. */
  public enum Role {
    // Ordinals are stored: add new roles at the end.
    /** An order. */
    ORDER,
    /** A refund that found no order. */
    LONE_REFUND,
    /** A later change to an order, such as a further line or a refund. */
    AMENDMENT,
    /** Nothing: the receipt was shown again. */
    RELOAD,
    /** Nothing: it repeats a refund, and the order has no revenue left for it. */
    REPEATED_REFUND,
    /** Nothing: another visitor, or the server, has sent the same order. */
    COPY,
    /** No row, but a marker: the order with no visitor has turned out to be a copy. */
    COPY_FOUND;

    /** Whether the row comes from the visitor's being on the site, and not from a back office. */
    public boolean isVisit() {
      return this == ORDER || this == RELOAD || this == COPY;
    }

    /** Whether the row is part of any conversion. */
    public boolean counts() {
      return this == ORDER || this == LONE_REFUND || this == AMENDMENT;
    }
  }

  void encode(Encoder out) {
    out.writeByte(role.ordinal());
    out.writeLong(sinceMicros);
    out.writeDecimal(revenue);
  }

  static OrderPart decode(Decoder in) {
    return new OrderPart(Role.values()[in.readByte()], in.readLong(), in.readDecimal());
  }
}
