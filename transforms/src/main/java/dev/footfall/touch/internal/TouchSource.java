package dev.footfall.touch.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import org.jspecify.annotations.Nullable;

/** What a touch credits. Both parts are null in {@link #NONE} only. */
public record TouchSource(@Nullable String campaign, @Nullable String channel) {
  public static final TouchSource NONE = new TouchSource(null, null);

  public boolean isNone() {
    return campaign == null && channel == null;
  }

  public void encode(Encoder out) {
    out.writeString(campaign);
    out.writeString(channel);
  }

  public static TouchSource decode(Decoder in) {
    return new TouchSource(in.readNullableString(), in.readNullableString());
  }
}
