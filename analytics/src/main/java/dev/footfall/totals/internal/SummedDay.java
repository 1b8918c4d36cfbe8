package dev.footfall.totals.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.Outlet;

/**
 * An account's day, with all its totals added up. The tables of days are made from these.
 *
 * @param day the local epoch day
 */
public record SummedDay(String account, int day, DayTotals totals) {
  public static final Outlet<SummedDay> OUTLET = new Outlet<>("summed_days", DayCodec.INSTANCE);

  private enum DayCodec implements Codec<SummedDay> {
    INSTANCE;

    @Override
    public void encode(SummedDay day, Encoder out) {
      out.writeString(day.account());
      out.writeLong(day.day());
      day.totals().encode(out);
    }

    @Override
    public SummedDay decode(Decoder in) {
      SummedDay day = new SummedDay(in.readString(), in.readInt(), new DayTotals());
      day.totals().merge(in, Totals.VERSION);
      return day;
    }
  }
}
