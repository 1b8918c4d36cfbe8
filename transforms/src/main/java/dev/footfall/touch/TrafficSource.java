package dev.footfall.touch;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * Where a visitor came from, as the tables show it.
 *
 * @param campaign such as {@code spring}
 * @param channel the medium, such as {@code cpc}
 * @param source the site or network, such as {@code google}
 * @param channelGroup such as {@code Paid Search}
 */
public record TrafficSource(
    @Nullable String campaign,
    @Nullable String channel,
    @Nullable String source,
    String channelGroup) {
  /** Stands for no touch at all. */
  public static final TrafficSource DIRECT = new TrafficSource(null, null, null, "Direct");

  /** Appends this. */
  public void encode(Encoder out) {
    out.writeString(campaign);
    out.writeString(channel);
    out.writeString(source);
    out.writeString(channelGroup);
  }

  /** Reads what {@link #encode} wrote. */
  public static TrafficSource decode(Decoder in) {
    return new TrafficSource(
        in.readNullableString(), in.readNullableString(), in.readNullableString(), in.readString());
  }
}
