package dev.footfall.fold;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.math.BigDecimal;

/**
 * An amount to add to one of an account's named figures, which a run's manifest reports.
 *
 * @param account the report suite, app or advertiser
 * @param name such as {@code reloaded_revenue}
 * @param amount money, or 1 to count something
 */
public record Figure(String account, String name, BigDecimal amount) {
  /** Any number of rules may share this outlet. */
  public static final Outlet<Figure> OUTLET = new Outlet<>("figures", FigureCodec.INSTANCE);

  private enum FigureCodec implements Codec<Figure> {
    INSTANCE;

    @Override
    public void encode(Figure figure, Encoder out) {
      out.writeString(figure.account());
      out.writeString(figure.name());
      out.writeDecimal(figure.amount());
    }

    @Override
    public Figure decode(Decoder in) {
      return new Figure(in.readString(), in.readString(), in.readDecimal());
    }
  }
}
