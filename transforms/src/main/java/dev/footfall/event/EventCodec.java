package dev.footfall.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Codec;
import dev.footfall.codec.CodecCoder;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import java.math.BigDecimal;
import org.apache.beam.sdk.coders.Coder;
import org.jspecify.annotations.Nullable;

/**
 * Encodes events. An event is its visitor and then its <em>body</em>, and one visitor's bodies,
 * compared as unsigned bytes, are in the order that rules see them: by time, then Adobe's visit and
 * hit number or else impression, click, other kinds, conversion, then by id and by content.
 */
public enum EventCodec implements Codec<Event> {
  INSTANCE;

  private static final EventKind[] KINDS = EventKind.values();
  private static final int ADOBE_RANK = 2;
  private static final int PAGE_VIEW = 1;
  private static final int HAS_SALE = 2;
  private static final int WHOLE_ORDER = 4;
  private static final int MAY_BE_CARRIED = 8;
  private static final int ORDER_TOTAL = 16;
  private static final int INSIDE_REFERRER = 32;
  private static final int HAS_FINGERPRINT = 64;
  private static final int HAS_PAGE_VIEW = 128;

  /** The Beam coder of events. */
  public static Coder<Event> coder() {
    return CodecCoder.of(INSTANCE);
  }

  @Override
  public void encode(Event event, Encoder out) {
    Visitor.CODEC.encode(event.visitor(), out);
    encodeBody(event, out);
  }

  @Override
  public Event decode(Decoder in) {
    return decodeBody(Visitor.CODEC.decode(in), in);
  }

  /** Appends everything but the account and the visitor id. */
  public static void encodeBody(Event event, Encoder out) {
    EventFields fields = event.fields();
    out.writeFixedLong(fields.time ^ Long.MIN_VALUE);
    int contentStart = out.size();
    encodeOrder(fields, out);
    int fingerprintAt = out.size();
    out.writeFixedLong(0);
    encodeContent(fields, out);
    out.setFixedLong(
        fingerprintAt,
        fields.sourceFingerprint != 0
            ? fingerprint(fields)
            : withName(Hashes.of(out.array(), contentStart, out.size() - contentStart), fields));
    out.writeLong(fields.offsetSeconds);
    out.writeList(fields.kept, out::writeString);
    out.writeList(fields.metrics, out::writeDecimal);
    out.writeString(event.sessionId());
    EventTail.encode(fields, out);
  }

  /** Reads what {@link #encodeBody} wrote. */
  public static Event decodeBody(Visitor visitor, Decoder in) {
    EventFields fields = new EventFields();
    fields.account = visitor.account();
    fields.visitorId = visitor.id();
    fields.time = in.readFixedLong() ^ Long.MIN_VALUE;
    decodeOrder(fields, in);
    fields.fingerprint = in.readFixedLong();
    decodeContent(fields, in);
    fields.offsetSeconds = in.readLong();
    fields.kept = in.<@Nullable String>readList(Decoder::readNullableString);
    fields.metrics = in.<@Nullable BigDecimal>readList(Decoder::readNullableDecimal);
    String sessionId = in.readNullableString();
    EventTail.decode(fields, in);
    return new Event(fields, sessionId);
  }

  static long fingerprint(EventFields fields) {
    Encoder out = new Encoder();
    encodeOrder(fields, out);
    out.writeFixedLong(fields.sourceFingerprint);
    if (fields.sourceFingerprint == 0) {
      encodeContent(fields, out);
    }
    return withName(Hashes.of(out.array(), 0, out.size()), fields);
  }

  /** An event of no known kind is told from another by its name alone. */
  private static long withName(long hash, EventFields fields) {
    return fields.kind == EventKind.OTHER && fields.name != null && fields.sourceFingerprint == 0
        ? hash ^ Hashes.of(fields.name)
        : hash;
  }

  private static void encodeOrder(EventFields fields, Encoder out) {
    VisitPosition position = fields.visitPosition;
    if (position == null) {
      out.writeByte(rank(fields.kind));
    } else {
      out.writeByte(ADOBE_RANK);
      writeSortable(position.visitStart(), out);
      writeSortable(position.visitNumber(), out);
      writeSortable(position.hitNumber(), out);
    }
    if (fields.eventId != null) {
      // UTF-8 never holds 0xFF, so adding one frees zero to end the text, and keeps its order.
      byte[] id = fields.eventId.getBytes(UTF_8);
      for (int i = 0; i < id.length; i++) {
        id[i]++;
      }
      out.writeRaw(id, 0, id.length);
    }
    out.writeByte(0);
  }

  private static void decodeOrder(EventFields fields, Decoder in) {
    if (in.readByte() == ADOBE_RANK) {
      fields.visitPosition =
          new VisitPosition(readSortable(in), readSortable(in), readSortable(in));
    }
    byte[] id = in.readRaw(in.distanceTo((byte) 0));
    in.skip(1);
    for (int i = 0; i < id.length; i++) {
      id[i]--;
    }
    fields.eventId = id.length == 0 ? null : new String(id, UTF_8);
  }

  private static int rank(EventKind kind) {
    return switch (kind) {
      case IMPRESSION -> 0;
      case CLICK -> 1;
      case CONVERSION -> 4;
      default -> 3;
    };
  }

  private static void writeSortable(long value, Encoder out) {
    int length = (Long.SIZE - Long.numberOfLeadingZeros(value) + 7) / Byte.SIZE;
    out.writeByte(length);
    for (int shift = (length - 1) * Byte.SIZE; shift >= 0; shift -= Byte.SIZE) {
      out.writeByte((int) (value >>> shift));
    }
  }

  private static long readSortable(Decoder in) {
    long value = 0;
    for (int left = in.readByte(); left > 0; left--) {
      value = value << Byte.SIZE | in.readByte();
    }
    return value;
  }

  private static void encodeContent(EventFields fields, Encoder out) {
    boolean hasSale = fields.hasSale();
    out.writeByte(fields.kind.ordinal());
    out.writeByte(
        (fields.alsoPageView ? PAGE_VIEW : 0)
            | (hasSale ? HAS_SALE : 0)
            | (fields.wholeOrder ? WHOLE_ORDER : 0)
            | (fields.mayBeCarried ? MAY_BE_CARRIED : 0)
            | (fields.orderTotal ? ORDER_TOTAL : 0)
            | (fields.insideReferrer ? INSIDE_REFERRER : 0)
            | (fields.sourceFingerprint != 0 ? HAS_FINGERPRINT : 0)
            | (fields.pageView != null ? HAS_PAGE_VIEW : 0));
    if (fields.sourceFingerprint != 0) {
      out.writeFixedLong(fields.sourceFingerprint);
    }
    if (fields.pageView != null) {
      out.writeString(fields.pageView.id());
      out.writeLong(fields.pageView.deviceMicros() - fields.time);
    }
    out.writeString(fields.userIsAdded ? null : fields.userId);
    out.writeString(fields.sourceSessionId);
    out.writeString(fields.pageName);
    out.writeString(fields.pageUrl);
    out.writeString(fields.referrer);
    out.writeString(fields.campaign);
    out.writeString(fields.channel);
    out.writeString(fields.currency);
    if (hasSale) {
      out.writeString(fields.goal);
      out.writeString(fields.orderId);
      out.writeString(fields.productId);
      out.writeDecimal(fields.quantity);
      out.writeDecimal(fields.unitPrice);
      out.writeDecimal(fields.revenue);
      out.writeDecimal(fields.cost);
      out.writeList(fields.items, item -> item.encode(out));
    }
  }

  private static void decodeContent(EventFields fields, Decoder in) {
    fields.kind = KINDS[in.readByte()];
    int flags = in.readByte();
    fields.alsoPageView = (flags & PAGE_VIEW) != 0;
    fields.wholeOrder = (flags & WHOLE_ORDER) != 0;
    fields.mayBeCarried = (flags & MAY_BE_CARRIED) != 0;
    fields.orderTotal = (flags & ORDER_TOTAL) != 0;
    fields.insideReferrer = (flags & INSIDE_REFERRER) != 0;
    fields.sourceFingerprint = (flags & HAS_FINGERPRINT) != 0 ? in.readFixedLong() : 0;
    fields.pageView =
        (flags & HAS_PAGE_VIEW) != 0
            ? new PageView(in.readString(), fields.time + in.readLong())
            : null;
    fields.userId = in.readNullableString();
    fields.sourceSessionId = in.readNullableString();
    fields.pageName = in.readNullableString();
    fields.pageUrl = in.readNullableString();
    fields.referrer = in.readNullableString();
    fields.campaign = in.readNullableString();
    fields.channel = in.readNullableString();
    fields.currency = in.readNullableString();
    if ((flags & HAS_SALE) != 0) {
      fields.goal = in.readNullableString();
      fields.orderId = in.readNullableString();
      fields.productId = in.readNullableString();
      fields.quantity = in.readNullableDecimal();
      fields.unitPrice = in.readNullableDecimal();
      fields.revenue = in.readNullableDecimal();
      fields.cost = in.readNullableDecimal();
      fields.items = in.readList(LineItem::decode);
    }
  }
}
