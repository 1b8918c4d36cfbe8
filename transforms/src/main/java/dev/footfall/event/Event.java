package dev.footfall.event;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a visitor did, from any source. Immutable. Times are kept to the microsecond,
 * amounts to six places, and empty text is null.
 */
public final class Event {
  /** The account of an event whose source names none. */
  public static final String DEFAULT_ACCOUNT = "default";

  private final EventFields fields;

  /** Nearly every event is given one, which here needs no copy of the other fields. */
  private final @Nullable String sessionId;

  Event(EventFields fields, @Nullable String sessionId) {
    this.fields = fields;
    this.sessionId = sessionId;
  }

  /** Starts a page view at a time, in UTC and the default account. */
  public static Builder at(Instant time) {
    return atMicros(Micros.of(time));
  }

  /** As {@link #at}, for microseconds from the epoch within the years 1 to 9999. */
  public static Builder atMicros(long time) {
    checkArgument(time >= Micros.EARLIEST && time <= Micros.LATEST, "time out of range: %s", time);
    EventFields fields = new EventFields();
    fields.time = time;
    return new Builder(fields, null);
  }

  /** Starts an event like this one. */
  public Builder toBuilder() {
    EventFields copy = fields.duplicate();
    copy.fingerprint = 0;
    copy.orderPart = null;
    return new Builder(copy, sessionId);
  }

  /** The report suite, app or advertiser. */
  public String account() {
    return fields.account;
  }

  /** Whose fold this event joins. */
  public Visitor visitor() {
    if (fields.visitorId != null) {
      return new Visitor(fields.account, fields.visitorId, true);
    }
    String shared = fields.orderId != null ? fields.orderId : fields.eventId;
    return new Visitor(
        fields.account, shared != null ? shared : Long.toHexString(fingerprint()), false);
  }

  /** When it happened. */
  public Instant time() {
    return Micros.toInstant(fields.time);
  }

  /** When it happened, in microseconds from the epoch. */
  public long timeMicros() {
    return fields.time;
  }

  /** What the account's clock showed, which decides the event's day and hour. */
  public LocalDateTime localTime() {
    return Micros.toLocal(localMicros());
  }

  /** {@link #localTime} in microseconds from 1970-01-01T00:00. */
  public long localMicros() {
    return fields.time + fields.offsetSeconds * Micros.SECOND;
  }

  /** What it records. */
  public EventKind kind() {
    return fields.kind;
  }

  /** The source's own name for it, as written, such as {@code add_to_cart}. */
  public @Nullable String name() {
    return fields.name;
  }

  /** Whether it counts as a page view, which a richer source's conversion can as well. */
  public boolean isPageView() {
    return fields.kind == EventKind.PAGE_VIEW || fields.alsoPageView;
  }

  /** Whether it is an order by itself, with its lines in {@link #items}. */
  public boolean isWholeOrder() {
    return fields.wholeOrder;
  }

  /** Whether the source cannot say if the campaign was set here, so only a change is a touch. */
  public boolean mayBeCarried() {
    return fields.mayBeCarried;
  }

  /** Whether its revenue is its order's total, in place of the sum of the order's other rows. */
  public boolean isOrderTotal() {
    return fields.orderTotal;
  }

  /** Whether the source says that the referrer is one of the site's own addresses. */
  public boolean hasInsideReferrer() {
    return fields.insideReferrer;
  }

  /** Whether the source has judged its arrival, so that its address and referrer make no touch. */
  public boolean hasOwnTouchesOnly() {
    return fields.ownTouchesOnly;
  }

  /** Whether its source may send it again for up to a day, whatever the window for duplicates. */
  public boolean mayBeResent() {
    return fields.mayBeResent;
  }

  /** How long the visitor was active since the event before it, if the source measures that. */
  public @Nullable Duration engagedTime() {
    return fields.engagedMicros == EventFields.UNTIMED
        ? null
        : Duration.of(fields.engagedMicros, ChronoUnit.MICROS);
  }

  /** The view of a page that it was sent in, if the tracker says. */
  public @Nullable PageView pageView() {
    return fields.pageView;
  }

  /** The lines of an order that one row holds, or the products of any event that names several. */
  public List<LineItem> items() {
    return fields.items;
  }

  /** Each product that it names, once. */
  public List<String> productIds() {
    if (fields.items.isEmpty()) {
      return fields.productId == null ? List.of() : List.of(fields.productId);
    }
    return fields.items.stream()
        .map(LineItem::productId)
        .filter(Objects::nonNull)
        .distinct()
        .toList();
  }

  /** The visitor's id as written, or null. */
  public @Nullable String visitorId() {
    return fields.visitorId;
  }

  /** The source's id for the event, never rewritten. */
  public @Nullable String eventId() {
    return fields.eventId;
  }

  /** The signed-in user. */
  public @Nullable String userId() {
    return fields.userId;
  }

  /** The source's own session or visit id. */
  public @Nullable String sourceSessionId() {
    return fields.sourceSessionId;
  }

  /** The page's name. */
  public @Nullable String pageName() {
    return fields.pageName;
  }

  /** The page's address. */
  public @Nullable String pageUrl() {
    return fields.pageUrl;
  }

  /** The address that the visitor came from. */
  public @Nullable String referrer() {
    return fields.referrer;
  }

  /** The campaign, on the event that sets it and not where it is carried forward. */
  public @Nullable String campaign() {
    return fields.campaign;
  }

  /** The marketing channel, on the event that sets it. */
  public @Nullable String channel() {
    return fields.channel;
  }

  /** The site or network that sent the visitor, as {@code utm_source} would name it. */
  public @Nullable String source() {
    return fields.source;
  }

  /** The kind of device that sent it, if the source tells. */
  public @Nullable Device device() {
    return fields.device;
  }

  /** The visitor's country, as the source writes it. */
  public @Nullable String country() {
    return fields.country;
  }

  /** The name of a goal that this event reaches, which is a conversion but no order. */
  public @Nullable String goal() {
    return fields.goal;
  }

  /** The order that this row belongs to. */
  public @Nullable String orderId() {
    return fields.orderId;
  }

  /** The product. */
  public @Nullable String productId() {
    return fields.productId;
  }

  /** How many were bought or returned. */
  public @Nullable BigDecimal quantity() {
    return fields.quantity;
  }

  /** The price of one. */
  public @Nullable BigDecimal unitPrice() {
    return fields.unitPrice;
  }

  /** The row's total. */
  public @Nullable BigDecimal revenue() {
    return fields.revenue;
  }

  /** What this row cost the advertiser. */
  public @Nullable BigDecimal cost() {
    return fields.cost;
  }

  /** The currency of the amounts. */
  public @Nullable String currency() {
    return fields.currency;
  }

  /** For an Adobe hit, its visit and number. */
  public @Nullable VisitPosition visitPosition() {
    return fields.visitPosition;
  }

  /** The values of the extra source columns, in the order in which they were asked for. */
  public List<@Nullable String> kept() {
    return fields.kept;
  }

  /** The values of the extra metrics, in the order in which they were asked for. */
  public List<@Nullable BigDecimal> metrics() {
    return fields.metrics;
  }

  /** Footfall's id of the event's session, once it is sessionized. */
  public @Nullable String sessionId() {
    return sessionId;
  }

  /** This event, in a session. */
  public Event withSessionId(@Nullable String sessionId) {
    return new Event(fields, sessionId);
  }

  /** For a conversion's row, what it is to its order, once a rule has judged that. */
  public @Nullable OrderPart orderPart() {
    return fields.orderPart;
  }

  /** This row, judged. */
  public Event withOrderPart(OrderPart part) {
    EventFields copy = fields.duplicate();
    copy.orderPart = part;
    return new Event(copy, sessionId);
  }

  /** This row as another visitor's, as when a back office refunds a shopper's order. */
  public Event withVisitorId(@Nullable String visitorId) {
    EventFields copy = fields.duplicate();
    copy.visitorId = visitorId;
    return new Event(copy, sessionId);
  }

  /** This row as a part of another visitor's order, which says nothing of that visitor's device. */
  public Event givenTo(@Nullable String buyer) {
    EventFields copy = fields.duplicate();
    copy.visitorId = buyer;
    copy.sentByAnother = true;
    return new Event(copy, sessionId);
  }

  /** Whether it has been {@link #givenTo} its visitor. */
  public boolean wasSentByAnother() {
    return fields.sentByAnother;
  }

  /** If it has no user id, the device's latest, once a rule has looked for one. */
  public @Nullable KnownUser knownUser() {
    return fields.knownUser;
  }

  /** This event, on a device where a user was signed in. */
  public Event withKnownUser(KnownUser user) {
    EventFields copy = fields.duplicate();
    copy.knownUser = user;
    return new Event(copy, sessionId);
  }

  /** Its user id, unless it gives money back or another sent it: that may be a clerk's. */
  public @Nullable String loginId() {
    boolean paysBack = fields.revenue != null && fields.revenue.signum() < 0;
    return paysBack || fields.sentByAnother ? null : fields.userId;
  }

  /** The user that it carries, or else the device's latest. */
  public @Nullable String latestUserId() {
    KnownUser known = fields.knownUser;
    return fields.userId != null || known == null ? fields.userId : known.userId();
  }

  /** What a rule has attached for a rule of a later stage, if anything. */
  public @Nullable Decoder attachment() {
    return fields.attachment == null ? null : new Decoder(fields.attachment);
  }

  /** Whether it shows its visitor on the site, as no ad event, refund or amendment does. */
  public boolean isVisit() {
    return fields.kind.isOnSite()
        && (fields.orderPart == null || fields.orderPart.role().isVisit());
  }

  /** This event as the given repeat, from 0, of rows with no id that are alike in every way. */
  public Event asCopy(int ordinal) {
    EventFields copy = fields.duplicate();
    copy.copy = ordinal;
    return new Event(copy, sessionId);
  }

  /**
   * A hash of the id and content, without the visitor, time, kept columns and metrics. The source's
   * own fingerprint stands for the content, if it has one.
   */
  public long fingerprint() {
    return fields.fingerprint != 0 ? fields.fingerprint : EventCodec.fingerprint(fields);
  }

  /** A repeatable key, unique among deduplicated events, even those that share an id. */
  public String key() {
    Encoder parts = new Encoder();
    parts.writeString(fields.account);
    parts.writeString(fields.visitorId);
    parts.writeFixedLong(fields.time);
    parts.writeFixedLong(fingerprint());
    parts.writeLong(fields.copy);
    return Hashes.id(parts);
  }

  EventFields fields() {
    return fields;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Event that && Arrays.equals(encoded(), that.encoded());
  }

  @Override
  public int hashCode() {
    return Long.hashCode(fields.time ^ fingerprint());
  }

  @Override
  public String toString() {
    return "%s of %s at %s (%s)".formatted(kind().label(), visitorId(), time(), eventId());
  }

  private byte[] encoded() {
    Encoder out = new Encoder();
    EventCodec.INSTANCE.encode(this, out);
    return out.toByteArray();
  }

  /** Builds an event. Each method sets what the event's method of that name returns. */
  public static final class Builder {
    private final @Nullable String sessionId;
    private EventFields fields;
    private boolean isBuilt;

    private Builder(EventFields fields, @Nullable String sessionId) {
      this.fields = fields;
      this.sessionId = sessionId;
    }

    /** An event takes the fields as they are, so a builder that goes on needs a copy. */
    private EventFields own() {
      if (isBuilt) {
        fields = fields.duplicate();
        isBuilt = false;
      }
      return fields;
    }

    public Builder account(String value) {
      own().account = requireNonNull(value);
      return this;
    }

    /** Sets how far the account's clock is ahead of UTC. */
    public Builder localOffsetSeconds(long value) {
      own().offsetSeconds = value;
      return this;
    }

    public Builder kind(EventKind value) {
      own().kind = requireNonNull(value);
      return this;
    }

    /** Counts the event as a page view whatever its kind. */
    public Builder alsoPageView(boolean value) {
      own().alsoPageView = value;
      return this;
    }

    public Builder mayBeCarried(boolean value) {
      own().mayBeCarried = value;
      return this;
    }

    /** Makes the event a conversion that no other row joins, whatever its order id. */
    public Builder wholeOrder(List<LineItem> items) {
      own().kind = EventKind.CONVERSION;
      own().wholeOrder = true;
      own().items = List.copyOf(items);
      return this;
    }

    public Builder orderTotal(boolean value) {
      own().orderTotal = value;
      return this;
    }

    public Builder items(List<LineItem> values) {
      own().items = List.copyOf(values);
      return this;
    }

    public Builder mayBeResent(boolean value) {
      own().mayBeResent = value;
      return this;
    }

    public Builder engagedTime(Duration value) {
      checkArgument(!value.isNegative(), "negative engaged time: %s", value);
      own().engagedMicros = TimeUnit.MICROSECONDS.convert(value);
      return this;
    }

    public Builder insideReferrer(boolean value) {
      own().insideReferrer = value;
      return this;
    }

    public Builder ownTouchesOnly(boolean value) {
      own().ownTouchesOnly = value;
      return this;
    }

    public Builder name(@Nullable String value) {
      own().name = Strings.emptyToNull(value);
      return this;
    }

    public Builder source(@Nullable String value) {
      own().source = Strings.emptyToNull(value);
      return this;
    }

    public Builder device(@Nullable Device value) {
      own().device = value;
      return this;
    }

    public Builder country(@Nullable String value) {
      own().country = Strings.emptyToNull(value);
      return this;
    }

    public Builder attachment(Encoder bytes) {
      own().attachment = bytes.toByteArray();
      return this;
    }

    public Builder pageView(@Nullable PageView value) {
      own().pageView = value;
      return this;
    }

    /** Makes events with one id duplicates if this text is equal, whatever else they hold. */
    public Builder sourceFingerprint(String value) {
      own().sourceFingerprint = Hashes.of(value);
      return this;
    }

    public Builder visitorId(@Nullable String value) {
      own().visitorId = Strings.emptyToNull(value);
      return this;
    }

    public Builder eventId(@Nullable String value) {
      own().eventId = Strings.emptyToNull(value);
      return this;
    }

    public Builder userId(@Nullable String value) {
      own().userId = Strings.emptyToNull(value);
      own().userIsAdded = false;
      return this;
    }

    /**
     * Sets a user id that stays out of the fingerprint, so that the event's key is as without it.
     */
    public Builder addedUserId(@Nullable String value) {
      own().userId = Strings.emptyToNull(value);
      own().userIsAdded = fields.userId != null;
      return this;
    }

    public Builder sourceSessionId(@Nullable String value) {
      own().sourceSessionId = Strings.emptyToNull(value);
      return this;
    }

    public Builder pageName(@Nullable String value) {
      own().pageName = Strings.emptyToNull(value);
      return this;
    }

    public Builder pageUrl(@Nullable String value) {
      own().pageUrl = Strings.emptyToNull(value);
      return this;
    }

    public Builder referrer(@Nullable String value) {
      own().referrer = Strings.emptyToNull(value);
      return this;
    }

    public Builder campaign(@Nullable String value) {
      own().campaign = Strings.emptyToNull(value);
      return this;
    }

    public Builder channel(@Nullable String value) {
      own().channel = Strings.emptyToNull(value);
      return this;
    }

    /** Puts the campaign, channel and source that are set in lower case. */
    public Builder tagsInLowerCase() {
      StoredEvents.lowerTags(own());
      return this;
    }

    public Builder goal(@Nullable String value) {
      own().goal = Strings.emptyToNull(value);
      return this;
    }

    public Builder orderId(@Nullable String value) {
      own().orderId = Strings.emptyToNull(value);
      return this;
    }

    public Builder productId(@Nullable String value) {
      own().productId = Strings.emptyToNull(value);
      return this;
    }

    public Builder quantity(@Nullable BigDecimal value) {
      own().quantity = Decimals.roundNullable(value);
      return this;
    }

    public Builder unitPrice(@Nullable BigDecimal value) {
      own().unitPrice = Decimals.roundNullable(value);
      return this;
    }

    public Builder revenue(@Nullable BigDecimal value) {
      own().revenue = Decimals.roundNullable(value);
      return this;
    }

    public Builder cost(@Nullable BigDecimal value) {
      own().cost = Decimals.roundNullable(value);
      return this;
    }

    public Builder currency(@Nullable String value) {
      own().currency = Strings.emptyToNull(value);
      return this;
    }

    public Builder visitPosition(@Nullable VisitPosition value) {
      own().visitPosition = value;
      return this;
    }

    public Builder kept(List<@Nullable String> values) {
      own().kept = copyOf(values);
      return this;
    }

    public Builder metrics(List<@Nullable BigDecimal> values) {
      own().metrics = copyOf(values);
      return this;
    }

    private static <T> List<@Nullable T> copyOf(List<@Nullable T> values) {
      return values.isEmpty() ? List.of() : Collections.unmodifiableList(new ArrayList<>(values));
    }

    /** The event as it now stands. */
    public Event build() {
      isBuilt = true;
      return new Event(fields, sessionId);
    }
  }
}
