package dev.footfall.attribution.internal;

import com.google.common.primitives.Longs;
import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Touch;
import dev.footfall.attribution.Trigger;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.KnownUser;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Fold;
import dev.footfall.order.internal.Order;
import dev.footfall.order.internal.OrderBook;
import dev.footfall.order.internal.OrderLedger;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Notes a visitor's touches and ads at each conversion's first row, and credits it as it closes.
 * Across devices, a signed-in user's conversion is handed to {@link PersonFold} instead.
 */
final class AttributionFold implements Fold {
  private final AttributionRule rule;
  private final Visitor visitor;
  private final Emitter out;
  private TouchHistory history;
  private AdTriggers triggers;

  /** Made at the first conversion, which most visitors never have. */
  private @Nullable Orders orders;

  /** Made at the first touch, ad or conversion, if credit crosses devices. */
  private @Nullable Handover handover;

  /** Whether the latest event had a sure user, so that a login has nothing left to claim. */
  private boolean isClaimed;

  /** What led up to a conversion. */
  private record Lead(Journey journey, AdTriggers.Candidates ads, Owner owner) {}

  private record Orders(OrderLedger ledger, OrderBook<Lead> book, CreditedOrders credited) {
    long deadline() {
      return Longs.min(ledger.deadline(), book.deadline(), credited.deadline());
    }
  }

  AttributionFold(AttributionRule rule, Visitor visitor, Emitter out) {
    this.rule = rule;
    this.visitor = visitor;
    this.out = out;
    forgetContacts();
  }

  private void forgetContacts() {
    history = new TouchHistory(rule.policy(), rule.acrossDevices() ? rule.policy().gap() : 0);
    triggers = new AdTriggers(rule.clickWindow(), rule.viewWindow());
  }

  @Override
  public void add(Event event) {
    if (orders == null && !OrderLedger.mustJudge(event)) {
      addJudged(event);
    } else {
      orders().ledger().add(event);
    }
  }

  private void addJudged(Event event) {
    closeBefore(event.timeMicros());
    String login = event.loginId();
    if (login != null && !isClaimed) {
      claimFor(login, event.timeMicros());
    }
    KnownUser known = event.knownUser();
    isClaimed = login != null || (isClaimed && known != null && known.isRecent());
    OrderPart part = event.orderPart();
    if ((visitor.known() || login != null) && (part == null || part.role().isVisit())) {
      addContacts(event);
    }
    if (part != null) {
      orders().book().add(event, part, () -> lead(event));
      if (part.role() == OrderPart.Role.COPY_FOUND) {
        return;
      } else if (!part.role().counts() && part.revenue().signum() != 0) {
        boolean isCopy = part.role() == OrderPart.Role.COPY;
        report(isCopy ? Attribute.COPIED_REVENUE : Attribute.RELOADED_REVENUE, part.revenue());
      }
    }
    String goal = event.goal();
    if (goal != null) {
      orders().book().addGoal(event, goal, lead(event));
    }
    if (login != null && !visitor.known() && event.orderId() == null) {
      // No other row shares this key, and an erasure could not tell whose these were.
      forgetContacts();
    }
    out.pass(event);
  }

  private void addContacts(Event event) {
    long time = event.timeMicros();
    Tags tags = history.add(event);
    if (!tags.isNone()) {
      out.emit(
          Attribute.TOUCHES,
          new Touch(
              visitor.account(),
              visitor.id(),
              event.latestUserId(),
              event.sessionId(),
              event.time(),
              event.localTime().toLocalDate(),
              rule.policy().touches().groups().classify(tags)));
      if (rule.acrossDevices()) {
        String session = rule.policy().sameSession() ? event.sessionId() : null;
        handover().add(Contact.ofTouch(time, tags, session), Owner.of(event));
      }
    }
    if (!event.kind().isOnSite()) {
      Trigger kind = event.kind() == EventKind.CLICK ? Trigger.CLICK : Trigger.VIEW;
      triggers.add(kind, time, event.campaign(), null, /* isUsed= */ false);
      if (rule.acrossDevices()) {
        handover().add(Contact.ofAd(time, kind, event.campaign(), false), Owner.of(event));
      }
    }
  }

  private Lead lead(Event event) {
    Owner owner = Owner.of(event);
    boolean staysHere = owner.userId == null || !rule.acrossDevices();
    return new Lead(
        staysHere ? history.journey(event.sessionId(), event.timeMicros()) : Journey.EMPTY,
        triggers.candidates(),
        owner);
  }

  /** Gives a user who signs in the open conversions, and the touches and ads, that have none. */
  private void claimFor(String user, long now) {
    long from = now;
    List<AdTriggers.Candidates> ads = new ArrayList<>();
    for (Order<Lead> order : orders == null ? List.<Order<Lead>>of() : orders.book().open()) {
      Owner owner = order.note().owner();
      if (!owner.isSure) {
        owner.userId = user;
        owner.isSure = true;
        // A guest who orders and then signs up must not lose the device's earlier touches.
        from =
            order.isRefund() || order.isAmendment()
                ? from
                : Math.min(from, order.first().timeMicros());
        ads.add(order.note().ads());
      }
    }
    if (rule.acrossDevices()) {
      ads.add(triggers.candidates());
      handover().login(user, unclaimed(ads, now), from);
    }
  }

  private Set<Contact> unclaimed(List<AdTriggers.Candidates> ads, long now) {
    Set<Contact> contacts = new LinkedHashSet<>();
    for (TouchHistory.Touch touch : history.touches()) {
      if (handover().isUnclaimed(touch.time(), now)) {
        contacts.add(Contact.ofTouch(touch.time(), touch.tags(), touch.session()));
      }
    }
    for (AdTriggers.Candidates some : ads) {
      for (AdTriggers.Ad ad : Arrays.asList(some.click(), some.view())) {
        if (ad != null && handover().isUnclaimed(ad.time(), now)) {
          contacts.add(Contact.ofAd(ad.time(), ad.kind(), ad.campaign(), !triggers.isUnused(ad)));
        }
      }
    }
    return contacts;
  }

  private void close(Order<Lead> order) {
    if (order.isCopy()) {
      report(Attribute.COPIED_REVENUE, order.revenue());
      return;
    }
    long time = order.first().timeMicros();
    Conversion conversion = gathered(order);
    Lead lead = order.note();
    Cause cause;
    if (order.isAmendment()) {
      cause = orders().credited().causeOf(conversion);
    } else if (order.isRefund()) {
      cause = Cause.ofUser(lead.owner().userId);
      report(Attribute.LONE_REFUNDS, BigDecimal.ONE);
    } else {
      AdTriggers.Ad ad = triggers.claim(lead.ads());
      cause = Cause.of(lead.journey(), lead.ads(), ad, lead.owner().userId, false);
    }
    String user = cause.userId();
    if (rule.acrossDevices() && user != null) {
      orders().credited().remember(conversion, time, Cause.ofUser(user));
      handover().send(conversion, time, user);
    } else {
      orders().credited().remember(conversion, time, cause);
      cause.credit(conversion, rule, out);
    }
  }

  /** A conversion as its rows give it, with no person, touch or trigger yet. */
  private Conversion gathered(Order<Lead> order) {
    Event first = order.first();
    Encoder id = new Encoder();
    id.writeString(first.key());
    id.writeString(order.goal());
    return new Conversion(
        Hashes.id(id),
        visitor.account(),
        visitor.id(),
        null,
        first.sessionId(),
        first.time(),
        first.localTime(),
        order.goal() == null ? first.orderId() : null,
        order.goal(),
        order.revenue(),
        order.currency(),
        order.isAmendment(),
        TrafficSource.DIRECT,
        null,
        null,
        null,
        List.copyOf(order.items()),
        first.kept());
  }

  private void report(String figure, BigDecimal amount) {
    out.emit(Figure.OUTLET, new Figure(visitor.account(), figure, amount));
  }

  @Override
  public void advanceTo(long time) {
    if (orders != null) {
      orders.ledger().advanceTo(time);
    }
    closeBefore(time);
  }

  private void closeBefore(long time) {
    history.advanceTo(time);
    triggers.advanceTo(time);
    if (handover != null) {
      handover.advanceTo(time);
    }
    if (orders != null) {
      orders.book().advanceTo(time);
      orders.credited().advanceTo(time);
    }
  }

  @Override
  public long deadline() {
    return Math.min(
        Math.min(history.deadline(), triggers.deadline()),
        Math.min(
            orders == null ? END : orders.deadline(),
            handover == null ? END : handover.deadline()));
  }

  @Override
  public boolean belongsTo(Erasure erased) {
    return orders != null
        && (orders.credited().namesAnyUserOf(erased)
            || orders.book().open().stream()
                .anyMatch(
                    order -> !order.isAmendment() && erased.hasUser(order.note().owner().userId)));
  }

  @Override
  public void save(Encoder state) {
    history.save(state);
    triggers.save(state);
    boolean hasOrders = orders != null && orders.deadline() != END;
    state.writeBoolean(hasOrders);
    if (hasOrders) {
      orders().book().save(state, new LeadCodec(rule.stateVersion()));
      orders().ledger().save(state);
      orders().credited().save(state);
    }
    state.writeBoolean(handover != null);
    if (handover != null) {
      handover.save(state);
    }
  }

  @Override
  public void restore(Decoder state, int version) {
    history.restore(state, version);
    triggers.restore(state, version);
    if (state.readBoolean()) {
      orders().book().restore(visitor, state, version, new LeadCodec(version), orders().ledger());
      if (version > 1) {
        orders().credited().restore(state, version);
      }
    }
    if (version > 1 && state.readBoolean()) {
      handover().restore(state, version);
    }
  }

  private Orders orders() {
    if (orders == null) {
      long gap = rule.policy().gap();
      orders =
          new Orders(
              new OrderLedger(gap, rule.refundWindow(), this::addJudged),
              new OrderBook<>(gap, this::close),
              new CreditedOrders(rule.orderMemory()));
    }
    return orders;
  }

  private Handover handover() {
    if (handover == null) {
      handover = new Handover(rule, visitor, out);
    }
    return handover;
  }

  private record LeadCodec(int version) implements Codec<Lead> {
    @Override
    public void encode(Lead lead, Encoder state) {
      lead.journey().encode(state);
      lead.ads().encode(state);
      state.writeString(lead.owner().userId);
      state.writeBoolean(lead.owner().isSure);
    }

    @Override
    public Lead decode(Decoder state) {
      return new Lead(
          Journey.decode(state, version),
          AdTriggers.Candidates.decode(state, version),
          version == 1
              ? new Owner(null, false)
              : new Owner(state.readNullableString(), state.readBoolean()));
    }
  }
}
