package dev.footfall.event;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Decimals;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What an output folder needs of an event to fold it again, with the same key and in the same
 * order. Rules have no use for this.
 */
public final class StoredEvents {
  // The flags that most sources set come first, so that they fit in a byte.
  private static final int VISIT_POSITION = 1;
  private static final int ALSO_PAGE_VIEW = 1 << 1;
  private static final int MAY_BE_CARRIED = 1 << 2;
  private static final int INSIDE_REFERRER = 1 << 3;
  private static final int OWN_TOUCHES_ONLY = 1 << 4;
  private static final int USER_IS_ADDED = 1 << 5;
  private static final int MAY_BE_RESENT = 1 << 6;
  private static final int WHOLE_ORDER = 1 << 7;
  private static final int ORDER_TOTAL = 1 << 8;
  private static final int ENGAGED_TIME = 1 << 9;
  private static final int SOURCE_FINGERPRINT = 1 << 10;
  private static final int PAGE_VIEW = 1 << 11;
  private static final int GOAL = 1 << 12;
  private static final int ITEMS = 1 << 13;
  private static final int WRITTEN_TAGS = 1 << 14;
  private static final int MADE_BY_RULE = 1 << 15;

  private static final Base64.Encoder AS_TEXT = Base64.getEncoder().withoutPadding();

  private StoredEvents() {}

  /** The fields that have no column in the table of events, as text; null if none is set. */
  public static @Nullable String restOf(Event event) {
    EventFields fields = event.fields();
    int present = fields.madeByRule ? MADE_BY_RULE : presentIn(fields);
    if (present == 0) {
      return null;
    }
    Encoder out = new Encoder();
    out.writeLong(present);
    if (!fields.madeByRule) {
      writeRest(fields, out);
    }
    return AS_TEXT.encodeToString(out.toByteArray());
  }

  private static int presentIn(EventFields fields) {
    return (fields.visitPosition != null ? VISIT_POSITION : 0)
        | (fields.alsoPageView ? ALSO_PAGE_VIEW : 0)
        | (fields.mayBeCarried ? MAY_BE_CARRIED : 0)
        | (fields.insideReferrer ? INSIDE_REFERRER : 0)
        | (fields.ownTouchesOnly ? OWN_TOUCHES_ONLY : 0)
        | (fields.userIsAdded ? USER_IS_ADDED : 0)
        | (fields.mayBeResent ? MAY_BE_RESENT : 0)
        | (fields.wholeOrder ? WHOLE_ORDER : 0)
        | (fields.orderTotal ? ORDER_TOTAL : 0)
        | (fields.engagedMicros != EventFields.UNTIMED ? ENGAGED_TIME : 0)
        | (fields.sourceFingerprint != 0 ? SOURCE_FINGERPRINT : 0)
        | (fields.pageView != null ? PAGE_VIEW : 0)
        | (fields.goal != null ? GOAL : 0)
        | (fields.items.isEmpty() ? 0 : ITEMS)
        | (fields.writtenTags.isEmpty() ? 0 : WRITTEN_TAGS);
  }

  private static void writeRest(EventFields fields, Encoder out) {
    if (fields.visitPosition != null) {
      out.writeLong(fields.visitPosition.visitStart());
      out.writeLong(fields.visitPosition.visitNumber());
      out.writeLong(fields.visitPosition.hitNumber());
    }
    if (fields.engagedMicros != EventFields.UNTIMED) {
      out.writeLong(fields.engagedMicros);
    }
    if (fields.sourceFingerprint != 0) {
      out.writeFixedLong(fields.sourceFingerprint);
    }
    if (fields.pageView != null) {
      out.writeString(fields.pageView.id());
      out.writeLong(fields.pageView.deviceMicros() - fields.time);
    }
    if (fields.goal != null) {
      out.writeString(fields.goal);
    }
    if (!fields.items.isEmpty()) {
      out.writeList(fields.items, item -> item.encode(out));
    }
    if (!fields.writtenTags.isEmpty()) {
      out.writeList(fields.writtenTags, out::writeString);
    }
  }

  /** The event that was read, given its columns and {@link #restOf}; null if a rule made it. */
  public static @Nullable Event restore(Event columns, @Nullable String rest) {
    if (rest == null) {
      return columns;
    }
    Decoder in = new Decoder(Base64.getDecoder().decode(rest));
    int present = in.readInt();
    if ((present & MADE_BY_RULE) != 0) {
      return null;
    }
    EventFields fields = columns.fields().duplicate();
    fields.alsoPageView = (present & ALSO_PAGE_VIEW) != 0;
    fields.mayBeCarried = (present & MAY_BE_CARRIED) != 0;
    fields.insideReferrer = (present & INSIDE_REFERRER) != 0;
    fields.ownTouchesOnly = (present & OWN_TOUCHES_ONLY) != 0;
    fields.userIsAdded = (present & USER_IS_ADDED) != 0;
    fields.mayBeResent = (present & MAY_BE_RESENT) != 0;
    fields.wholeOrder = (present & WHOLE_ORDER) != 0;
    fields.orderTotal = (present & ORDER_TOTAL) != 0;
    if ((present & VISIT_POSITION) != 0) {
      fields.visitPosition = new VisitPosition(in.readLong(), in.readLong(), in.readLong());
    }
    fields.engagedMicros = (present & ENGAGED_TIME) != 0 ? in.readLong() : EventFields.UNTIMED;
    fields.sourceFingerprint = (present & SOURCE_FINGERPRINT) != 0 ? in.readFixedLong() : 0;
    if ((present & PAGE_VIEW) != 0) {
      fields.pageView = new PageView(in.readString(), fields.time + in.readLong());
    }
    fields.goal = (present & GOAL) != 0 ? in.readString() : null;
    fields.items = (present & ITEMS) != 0 ? in.readList(LineItem::decode) : List.of();
    if ((present & WRITTEN_TAGS) != 0) {
      fields.writtenTags = in.<@Nullable String>readList(Decoder::readNullableString);
    }
    return new Event(fields, columns.sessionId());
  }

  /** The event without what rules note on those that they pass on. */
  public static Event asRead(Event event) {
    EventFields fields = event.fields().duplicate();
    fields.orderPart = null;
    fields.knownUser = null;
    fields.attachment = null;
    fields.copy = 0;
    return new Event(fields, null);
  }

  /** The event, marked as one that no input had in this form. */
  public static Event asMadeByRule(Event event) {
    EventFields fields = event.fields().duplicate();
    fields.madeByRule = true;
    return new Event(fields, event.sessionId());
  }

  /** Whether it is {@link #asMadeByRule marked} so. */
  public static boolean isMadeByRule(Event event) {
    return event.fields().madeByRule;
  }

  /**
   * The event with its tags as they were written, and its metrics as a table stores them. It is the
   * same whether it comes from its file or from that table, under any rules.
   */
  public static Event asWritten(Event event) {
    EventFields fields = event.fields();
    List<@Nullable String> tags = fields.writtenTags;
    if (tags.isEmpty() && fields.metrics.isEmpty()) {
      return event;
    }
    fields = fields.duplicate();
    fields.metrics = fields.metrics.stream().map(Decimals::roundNullable).toList();
    if (!tags.isEmpty()) {
      fields.campaign = tags.get(0);
      fields.channel = tags.get(1);
      fields.source = tags.get(2);
      fields.writtenTags = List.of();
      fields.fingerprint = 0;
    }
    return new Event(fields, event.sessionId());
  }

  /** The event as it would be read with {@code --keepCase} on or off. */
  public static Event spelled(Event event, boolean keepsCase) {
    EventFields fields = event.fields();
    if (keepsCase) {
      return fields.writtenTags.isEmpty() ? event : asWritten(event);
    }
    boolean hasTags = fields.campaign != null || fields.channel != null || fields.source != null;
    return hasTags ? event.toBuilder().tagsInLowerCase().build() : event;
  }

  static void lowerTags(EventFields fields) {
    String campaign = lower(fields.campaign);
    String channel = lower(fields.channel);
    String source = lower(fields.source);
    if (!Objects.equals(campaign, fields.campaign)
        || !Objects.equals(channel, fields.channel)
        || !Objects.equals(source, fields.source)) {
      fields.writtenTags =
          Arrays.<@Nullable String>asList(fields.campaign, fields.channel, fields.source);
      fields.campaign = campaign;
      fields.channel = channel;
      fields.source = source;
    }
  }

  private static @Nullable String lower(@Nullable String tag) {
    return tag == null ? null : tag.toLowerCase(Locale.ROOT);
  }
}
