package dev.footfall.attribution.internal;

import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.touch.Tags;
import org.jspecify.annotations.Nullable;

/**
 * A touch or an ad, on its way from a device to its person.
 *
 * @param ad its kind, if it is an ad; only the campaign of its tags is then set
 * @param session of a touch, if the lookback is the session
 * @param isUsed whether an ad came before a conversion that an ad has triggered
 */
record Contact(
    long time, @Nullable Trigger ad, Tags tags, @Nullable String session, boolean isUsed) {
  static Contact ofTouch(long time, Tags tags, @Nullable String session) {
    return new Contact(time, null, tags, session, false);
  }

  static Contact ofAd(long time, Trigger kind, @Nullable String campaign, boolean isUsed) {
    return new Contact(time, kind, new Tags(campaign, null, null), null, isUsed);
  }

  void encode(Encoder out) {
    out.writeLong(time);
    ConversionCodec.writeConstant(ad, out);
    tags.encode(out);
    out.writeString(session);
    out.writeBoolean(isUsed);
  }

  static Contact decode(Decoder in, int version) {
    return new Contact(
        in.readLong(),
        ConversionCodec.constant(Trigger.class, in),
        Tags.decode(in, version),
        in.readNullableString(),
        in.readBoolean());
  }
}
