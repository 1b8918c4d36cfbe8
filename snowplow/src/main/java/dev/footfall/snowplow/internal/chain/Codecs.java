package dev.footfall.snowplow.internal.chain;

import com.google.common.collect.ImmutableMap;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.EnrichedEvent;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.ShreddedRow;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** How the public transforms' elements are encoded. */
public final class Codecs {
  private Codecs() {}

  /** Of requests. */
  public enum Requests implements Codec<CollectorPayload> {
    INSTANCE;

    @Override
    public void encode(CollectorPayload request, Encoder out) {
      Arrays.asList(
              request.id(),
              request.vendor(),
              request.version(),
              request.query(),
              request.encoding(),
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
          in.readString(),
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

  /** Of raw events. */
  public enum RawEvents implements Codec<RawEvent> {
    INSTANCE;

    @Override
    public void encode(RawEvent event, Encoder out) {
      Requests.INSTANCE.encode(event.request(), out);
      out.writeLong(event.index());
      out.writeList(
          new TreeMap<>(event.parameters()).entrySet(),
          parameter -> {
            out.writeString(parameter.getKey());
            out.writeString(parameter.getValue());
          });
    }

    @Override
    public RawEvent decode(Decoder in) {
      return new RawEvent(
          Requests.INSTANCE.decode(in),
          in.readInt(),
          ImmutableMap.copyOf(
              in.readList(pair -> Map.entry(pair.readString(), pair.readString()))));
    }
  }

  /** Of enriched events. */
  public enum Events implements Codec<EnrichedEvent> {
    INSTANCE;

    @Override
    public void encode(EnrichedEvent event, Encoder out) {
      out.writeString(event.line());
    }

    @Override
    public EnrichedEvent decode(Decoder in) {
      return new EnrichedEvent(in.readString());
    }
  }

  /** Of bad rows. */
  public enum Failures implements Codec<BadRow> {
    INSTANCE;

    @Override
    public void encode(BadRow row, Encoder out) {
      out.writeString(row.type());
      out.writeString(row.json());
    }

    @Override
    public BadRow decode(Decoder in) {
      return new BadRow(in.readString(), in.readString());
    }
  }

  /** Of shredded rows. */
  public enum Shreds implements Codec<ShreddedRow> {
    INSTANCE;

    @Override
    public void encode(ShreddedRow row, Encoder out) {
      out.writeString(row.table());
      out.writeString(row.line());
    }

    @Override
    public ShreddedRow decode(Decoder in) {
      return new ShreddedRow(in.readString(), in.readString());
    }
  }
}
