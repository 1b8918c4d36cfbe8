package dev.footfall.attribution.internal;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.NoTrigger;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.LineItem;
import dev.footfall.event.internal.Micros;
import org.jspecify.annotations.Nullable;

/** Encodes conversions. */
public enum ConversionCodec implements Codec<Conversion> {
  INSTANCE;

  @Override
  public void encode(Conversion value, Encoder out) {
    out.writeString(value.conversionId());
    out.writeString(value.account());
    out.writeString(value.visitorId());
    out.writeString(value.sessionId());
    out.writeLong(Micros.of(value.time()));
    out.writeLong(Micros.of(value.localTime()));
    out.writeString(value.orderId());
    out.writeString(value.goal());
    out.writeDecimal(value.revenue());
    out.writeString(value.currency());
    Trigger trigger = value.trigger();
    out.writeString(trigger == null ? null : trigger.name());
    out.writeString(value.triggerCampaign());
    NoTrigger noTrigger = value.noTrigger();
    out.writeString(noTrigger == null ? null : noTrigger.name());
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
        Micros.toInstant(in.readLong()),
        Micros.toLocal(in.readLong()),
        in.readNullableString(),
        in.readNullableString(),
        in.readDecimal(),
        in.readNullableString(),
        constant(Trigger.class, in),
        in.readNullableString(),
        constant(NoTrigger.class, in),
        in.readList(LineItem::decode),
        in.<@Nullable String>readList(Decoder::readNullableString));
  }

  private static <E extends Enum<E>> @Nullable E constant(Class<E> type, Decoder in) {
    String name = in.readNullableString();
    return name == null ? null : Enum.valueOf(type, name);
  }
}
