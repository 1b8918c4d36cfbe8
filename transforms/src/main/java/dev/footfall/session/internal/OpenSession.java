package dev.footfall.session.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Device;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.VisitPosition;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Decimals;
import dev.footfall.event.internal.Micros;
import dev.footfall.mark.internal.RecentDays;
import dev.footfall.order.internal.Order;
import dev.footfall.session.Session;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A session's running totals, whose size does not depend on its length. */
final class OpenSession {
  /** Only a touch this early names the session, so that an endless one cannot hold its day open. */
  private static final long TIME_FOR_A_TOUCH = 3 * Micros.DAY;

  private static final long ENGAGED_AFTER = 10 * Micros.SECOND;

  final String id;
  final @Nullable String sourceId;
  final long localStart;
  final RecentDays days = new RecentDays();
  long end;
  int openOrders;

  /** No more events can join, though an order may still be open. */
  boolean ended;

  private final long start;
  private final List<@Nullable String> kept = new ArrayList<>();
  private final List<BigDecimal> metrics = new ArrayList<>();
  private final Engagement engagement = new Engagement();
  private long events;
  private long pings;

  private @Nullable String entryPage;
  private long entryHit;
  private @Nullable String exitPage;
  private long exitHit;
  private Tags tags = Tags.NONE;
  private boolean reachedGoal;
  private @Nullable String userId;
  private boolean hasLogin;
  private @Nullable Device device;
  private @Nullable String country;
  private long orders;
  private BigDecimal revenue = Decimals.ZERO;

  OpenSession(Event first, @Nullable String sourceId) {
    this.id = SessionIds.of(first, sourceId);
    this.sourceId = sourceId;
    this.start = first.timeMicros();
    this.end = start;
    this.localStart = first.localMicros();
  }

  /** Reads what {@link #save} wrote. */
  OpenSession(Decoder in, int version) {
    id = in.readString();
    sourceId = in.readNullableString();
    start = in.readLong();
    localStart = start + in.readLong();
    end = start + in.readLong();
    events = in.readLong();
    pings = in.readLong();
    engagement.restore(in);
    entryPage = in.readNullableString();
    entryHit = in.readLong();
    exitPage = in.readNullableString();
    exitHit = in.readLong();
    tags = Tags.decode(in, version);
    if (version > 1) {
      reachedGoal = in.readBoolean();
      userId = in.readNullableString();
      hasLogin = in.readBoolean();
      device = Device.ofCode(in.readInt());
      country = in.readNullableString();
    }
    orders = in.readLong();
    revenue = in.readDecimal();
    openOrders = in.readInt();
    kept.addAll(in.<@Nullable String>readList(Decoder::readNullableString));
    metrics.addAll(in.readList(Decoder::readDecimal));
    days.restore(in);
  }

  void save(Encoder out) {
    out.writeString(id);
    out.writeString(sourceId);
    out.writeLong(start);
    out.writeLong(localStart - start);
    out.writeLong(end - start);
    out.writeLong(events);
    out.writeLong(pings);
    engagement.save(out);
    out.writeString(entryPage);
    out.writeLong(entryHit);
    out.writeString(exitPage);
    out.writeLong(exitHit);
    tags.encode(out);
    out.writeBoolean(reachedGoal);
    out.writeString(userId);
    out.writeBoolean(hasLogin);
    out.writeLong(Device.codeOf(device));
    out.writeString(country);
    out.writeLong(orders);
    out.writeDecimal(revenue);
    out.writeLong(openOrders);
    out.writeList(kept, out::writeString);
    out.writeList(metrics, out::writeDecimal);
    days.save(out);
  }

  void add(Event event, SessionRule rule, boolean wasOnSite) {
    end = event.timeMicros();
    events++;
    pings += event.kind() == EventKind.PING ? 1 : 0;
    engagement.add(event, rule.heartbeat());
    reachedGoal |= event.goal() != null;
    if (!hasLogin && (events == 1 || event.loginId() != null)) {
      userId = event.latestUserId();
      hasLogin = event.loginId() != null;
    }
    if (tags.isNone() && !isTooOldForATouch()) {
      tags = rule.touches().tagsOf(event, wasOnSite);
    }
    device = device != null ? device : event.device();
    country = country != null ? country : event.country();
    addPage(event);
    for (int i = 0; i < event.kept().size(); i++) {
      if (i == kept.size()) {
        kept.add(null);
      }
      if (kept.get(i) == null) {
        kept.set(i, event.kept().get(i));
      }
    }
    Decimals.addEach(metrics, event.metrics());
  }

  /** An Adobe visit's pages go by hit number. Elsewhere that is 0, which leaves time order. */
  private void addPage(Event event) {
    String page = event.pageName() != null ? event.pageName() : event.pageUrl();
    if (page == null) {
      return;
    }
    VisitPosition position = sourceId == null ? null : event.visitPosition();
    long hit = position == null ? 0 : position.hitNumber();
    if (entryPage == null || hit < entryHit) {
      entryPage = page;
      entryHit = hit;
    }
    if (hit >= exitHit) {
      exitPage = page;
      exitHit = hit;
    }
  }

  void addOrder(Order<?> order) {
    orders += order.isRefund() ? 0 : 1;
    revenue = revenue.add(order.revenue());
  }

  /** How many events are not pings. */
  long actions() {
    return events - pings;
  }

  boolean isTooOldForATouch() {
    return end - start > TIME_FOR_A_TOUCH;
  }

  Tags tags() {
    return tags;
  }

  Session finish(Visitor visitor, TrafficSource source) {
    return new Session(
        id,
        visitor.account(),
        visitor.key(),
        userId != null ? userId : visitor.key(),
        sourceId,
        Micros.toInstant(start),
        Micros.toLocal(localStart),
        Micros.toInstant(end),
        engagement.engagedTime(),
        events,
        engagement.pageViews(),
        actions() == 1,
        end - start >= ENGAGED_AFTER || engagement.pageViews() >= 2 || orders > 0 || reachedGoal,
        entryPage,
        exitPage,
        source,
        device,
        country,
        orders,
        revenue,
        Collections.unmodifiableList(kept),
        Collections.unmodifiableList(metrics));
  }

  boolean belongsTo(Erasure erased) {
    return erased.hasUser(userId);
  }
}
