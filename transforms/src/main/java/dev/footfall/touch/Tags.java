package dev.footfall.touch;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What an arrival or a cost says of its origin, before {@link ChannelGroups} gives it a group. */
public record Tags(@Nullable String campaign, @Nullable String channel, @Nullable String source) {
  /** Says nothing. */
  public static final Tags NONE = new Tags(null, null, null);

  /** Whether all three are missing. */
  public boolean isNone() {
    return campaign == null && channel == null && source == null;
  }

  /** Whether each of these is missing or the same as the other's, so that they add nothing. */
  public boolean isPartOf(Tags other) {
    return (campaign == null || campaign.equals(other.campaign))
        && (channel == null || channel.equals(other.channel))
        && (source == null || source.equals(other.source));
  }

  /** These in lower case. */
  public Tags inLowerCase() {
    return new Tags(lower(campaign), lower(channel), lower(source));
  }

  private static @Nullable String lower(@Nullable String tag) {
    return tag == null ? null : tag.toLowerCase(Locale.ROOT);
  }

  /** These, with the other's in place of each that is missing. */
  Tags orElse(Tags other) {
    return other.isNone()
        ? this
        : new Tags(
            campaign != null ? campaign : other.campaign,
            channel != null ? channel : other.channel,
            source != null ? source : other.source);
  }

  /** Appends these. */
  public void encode(Encoder out) {
    out.writeString(campaign);
    out.writeString(channel);
    out.writeString(source);
  }

  /** Reads what {@link #encode} wrote into a state of some version. Version 1 had no source. */
  public static Tags decode(Decoder in, int version) {
    return new Tags(
        in.readNullableString(),
        in.readNullableString(),
        version == 1 ? null : in.readNullableString());
  }
}
