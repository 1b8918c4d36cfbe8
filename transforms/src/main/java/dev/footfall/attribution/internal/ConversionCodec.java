package dev.footfall.attribution.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.NoTrigger;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Micros;
import dev.footfall.touch.TrafficSource;
import org.jspecify.annotations.Nullable;

/** Encodes conversions. */
public enum ConversionCodec implements Codec<Conversion> {
  INSTANCE;

  @Override
  public void encode(Conversion value, Encoder out) {
    out.writeString(value.conversionId());
    out.writeString(value.account());
    out.writeString(value.visitorId());
    out.writeString(value.personId());
    out.writeString(value.sessionId());
    out.writeLong(Micros.of(value.time()));
    out.writeLong(Micros.of(value.localTime()));
    out.writeString(value.orderId());
    out.writeString(value.goal());
    out.writeDecimal(value.revenue());
    out.writeString(value.currency());
    out.writeBoolean(value.isAmendment());
    value.lastTouch().encode(out);
    writeConstant(value.trigger(), out);
    out.writeString(value.triggerCampaign());
    writeConstant(value.noTrigger(), out);
    out.writeList(value.items(), item -> item.encode(out));
    out.writeList(value.kept(), out::writeString);
  }

  @Override
  public Conversion decode(Decoder in) {
    return new Conversion(
        in.readString(),
        in.readString(),
        in.readNullableString(),
        in.readNullableString(),
        in.readNullableString(),
        Micros.toInstant(in.readLong()),
        Micros.toLocal(in.readLong()),
        in.readNullableString(),
        in.readNullableString(),
        in.readDecimal(),
        in.readNullableString(),
        in.readBoolean(),
        TrafficSource.decode(in),
        constant(Trigger.class, in),
        in.readNullableString(),
        constant(NoTrigger.class, in),
        in.readList(LineItem::decode),
        in.<@Nullable String>readList(Decoder::readNullableString));
  }

  static void writeConstant(@Nullable Enum<?> constant, Encoder out) {
    out.writeString(constant == null ? null : constant.name());
  }

  static <E extends Enum<E>> @Nullable E constant(Class<E> type, Decoder in) {
    String name = in.readNullableString();
    return name == null ? null : Enum.valueOf(type, name);
  }
}
