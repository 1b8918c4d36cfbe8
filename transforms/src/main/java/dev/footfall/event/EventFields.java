package dev.footfall.event;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an event, its builder and its codec share. An event's own copy never changes. */
final class EventFields implements Cloneable {
  static final long UNTIMED = -1;

  String account = Event.DEFAULT_ACCOUNT;
  long time;
  long offsetSeconds;
  EventKind kind = EventKind.PAGE_VIEW;
  boolean alsoPageView;
  boolean wholeOrder;
  boolean mayBeCarried;
  boolean orderTotal;
  boolean insideReferrer;
  boolean ownTouchesOnly;
  boolean userIsAdded;
  boolean mayBeResent;
  long engagedMicros = UNTIMED;
  boolean sentByAnother;
  long sourceFingerprint;
  @Nullable PageView pageView;
  @Nullable String visitorId;
  @Nullable String eventId;
  @Nullable String userId;
  @Nullable String sourceSessionId;
  @Nullable String pageName;
  @Nullable String pageUrl;
  @Nullable String referrer;
  @Nullable String campaign;
  @Nullable String channel;
  @Nullable String source;
  @Nullable String name;
  @Nullable Device device;
  @Nullable String country;
  @Nullable String goal;
  @Nullable String orderId;
  @Nullable String productId;
  @Nullable BigDecimal quantity;
  @Nullable BigDecimal unitPrice;
  @Nullable BigDecimal revenue;
  @Nullable BigDecimal cost;
  @Nullable String currency;
  @Nullable VisitPosition visitPosition;
  List<LineItem> items = List.of();
  List<@Nullable String> kept = List.of();
  List<@Nullable BigDecimal> metrics = List.of();
  @Nullable OrderPart orderPart;
  @Nullable KnownUser knownUser;
  byte @Nullable [] attachment;
  int copy;
  boolean madeByRule;

  /** The campaign, channel and source as they were written, if lower case changed any. */
  List<@Nullable String> writtenTags = List.of();

  /** Known for a decoded event; otherwise zero, and worked out when asked for. */
  long fingerprint;

  boolean hasSale() {
    return goal != null
        || orderId != null
        || productId != null
        || quantity != null
        || unitPrice != null
        || revenue != null
        || cost != null
        || !items.isEmpty();
  }

  EventFields duplicate() {
    try {
      return (EventFields) clone();
    } catch (CloneNotSupportedException e) {
      throw new AssertionError(e);
    }
  }
}
