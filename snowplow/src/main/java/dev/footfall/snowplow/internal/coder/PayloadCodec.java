package dev.footfall.snowplow.internal.coder;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.CollectorPayload;
import java.nio.charset.Charset;
import java.util.Arrays;

/** Encodes requests. */
enum PayloadCodec implements Codec<CollectorPayload> {
  INSTANCE;

  @Override
  public void encode(CollectorPayload request, Encoder out) {
    Arrays.asList(
            request.id(),
            request.vendor(),
            request.version(),
            request.query(),
            request.encoding().name(),
            request.contentType(),
            request.body(),
            request.collector(),
            request.hostname())
        .forEach(out::writeString);
    Long time = request.timestamp();
    out.writeBoolean(time != null);
    if (time != null) {
      out.writeLong(time);
    }
    Arrays.asList(request.ipAddress(), request.userAgent(), request.referer())
        .forEach(out::writeString);
    out.writeList(request.headers(), out::writeString);
    out.writeString(request.networkUserId());
  }

  @Override
  public CollectorPayload decode(Decoder in) {
    return new CollectorPayload(
        in.readString(),
        in.readString(),
        in.readString(),
        in.readNullableString(),
        Charset.forName(in.readString()),
        in.readNullableString(),
        in.readNullableString(),
        in.readNullableString(),
        in.readNullableString(),
        in.readBoolean() ? in.readLong() : null,
        in.readNullableString(),
        in.readNullableString(),
        in.readNullableString(),
        in.readList(Decoder::readString),
        in.readNullableString());
  }
}
