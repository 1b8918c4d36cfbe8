package dev.footfall.event;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import org.jspecify.annotations.Nullable;

/**
 * The end of an event's body, where it can gain fields. They lie outside its fingerprint, so
 * published ids stay the same. The tail is the number of the copy, which is never negative; before
 * that may come a negated set of bits, and the fields that those bits name.
 */
final class EventTail {
  private static final int NAME = 1;
  private static final int SOURCE = 2;
  private static final int OWN_TOUCHES_ONLY = 4;
  private static final int ORDER_PART = 8;
  private static final int KNOWN_USER = 16;
  private static final int ATTACHMENT = 32;
  private static final int SENT_BY_ANOTHER = 512;

  private static final int ADDED_USER = 64;
  private static final int ENGAGED_TIME = 128;
  private static final int MAY_BE_RESENT = 256;
  private static final int COUNTRY = 1024;

  /** The device's code takes two bits from here. */
  private static final int DEVICE_SHIFT = 11;

  private static final int MADE_BY_RULE = 1 << 13;
  private static final int WRITTEN_TAGS = 1 << 14;

  private EventTail() {}

  static void encode(EventFields fields, Encoder out) {
    int present =
        (fields.name != null ? NAME : 0)
            | (fields.userIsAdded ? ADDED_USER : 0)
            | (fields.engagedMicros != EventFields.UNTIMED ? ENGAGED_TIME : 0)
            | (fields.mayBeResent ? MAY_BE_RESENT : 0)
            | (fields.source != null ? SOURCE : 0)
            | (fields.country != null ? COUNTRY : 0)
            | (Device.codeOf(fields.device) << DEVICE_SHIFT)
            | (fields.ownTouchesOnly ? OWN_TOUCHES_ONLY : 0)
            | (fields.sentByAnother ? SENT_BY_ANOTHER : 0)
            | (fields.orderPart != null ? ORDER_PART : 0)
            | (fields.knownUser != null ? KNOWN_USER : 0)
            | (fields.madeByRule ? MADE_BY_RULE : 0)
            | (fields.writtenTags.isEmpty() ? 0 : WRITTEN_TAGS)
            | (fields.attachment != null ? ATTACHMENT : 0);
    if (present != 0) {
      out.writeLong(-present);
    }
    if (fields.name != null) {
      out.writeString(fields.name);
    }
    if (fields.userIsAdded) {
      out.writeString(fields.userId);
    }
    if (fields.engagedMicros != EventFields.UNTIMED) {
      out.writeLong(fields.engagedMicros);
    }
    if (fields.source != null) {
      out.writeString(fields.source);
    }
    if (fields.country != null) {
      out.writeString(fields.country);
    }
    if (fields.orderPart != null) {
      fields.orderPart.encode(out);
    }
    if (fields.knownUser != null) {
      out.writeString(fields.knownUser.userId());
      out.writeBoolean(fields.knownUser.isRecent());
    }
    if (fields.attachment != null) {
      out.writeBytes(fields.attachment);
    }
    if (!fields.writtenTags.isEmpty()) {
      out.writeList(fields.writtenTags, out::writeString);
    }
    out.writeLong(fields.copy);
  }

  static void decode(EventFields fields, Decoder in) {
    int first = in.readInt();
    int present = Math.max(0, -first);
    fields.name = (present & NAME) != 0 ? in.readString() : null;
    fields.userIsAdded = (present & ADDED_USER) != 0;
    fields.userId = fields.userIsAdded ? in.readString() : fields.userId;
    fields.engagedMicros = (present & ENGAGED_TIME) != 0 ? in.readLong() : EventFields.UNTIMED;
    fields.mayBeResent = (present & MAY_BE_RESENT) != 0;
    fields.source = (present & SOURCE) != 0 ? in.readString() : null;
    fields.country = (present & COUNTRY) != 0 ? in.readString() : null;
    fields.device = Device.ofCode((present >> DEVICE_SHIFT) & 3);
    fields.ownTouchesOnly = (present & OWN_TOUCHES_ONLY) != 0;
    fields.sentByAnother = (present & SENT_BY_ANOTHER) != 0;
    fields.orderPart = (present & ORDER_PART) != 0 ? OrderPart.decode(in) : null;
    fields.knownUser =
        (present & KNOWN_USER) != 0 ? new KnownUser(in.readString(), in.readBoolean()) : null;
    fields.attachment = (present & ATTACHMENT) != 0 ? in.readBytes() : null;
    fields.madeByRule = (present & MADE_BY_RULE) != 0;
    if ((present & WRITTEN_TAGS) != 0) {
      fields.writtenTags = in.<@Nullable String>readList(Decoder::readNullableString);
    }
    fields.copy = present == 0 ? first : in.readInt();
  }
}
