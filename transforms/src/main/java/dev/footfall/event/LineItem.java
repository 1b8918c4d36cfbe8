package dev.footfall.event;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Decimals;
import java.io.Serializable;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * A line of an order.
 *
 * @param productId the product, if the source names it
 * @param quantity how many, if the source says
 * @param revenue the line's total, never a unit price
 */
public record LineItem(
    @Nullable String productId, @Nullable BigDecimal quantity, @Nullable BigDecimal revenue)
    implements Serializable {

  /** Rounds the numbers to six places, so that equal amounts are equal. */
  public LineItem {
    quantity = Decimals.roundNullable(quantity);
    revenue = Decimals.roundNullable(revenue);
  }

  /** Appends this line. */
  public void encode(Encoder out) {
    out.writeString(productId);
    out.writeDecimal(quantity);
    out.writeDecimal(revenue);
  }

  /** Reads what {@link #encode} wrote. */
  public static LineItem decode(Decoder in) {
    return new LineItem(
        in.readNullableString(), in.readNullableDecimal(), in.readNullableDecimal());
  }
}
