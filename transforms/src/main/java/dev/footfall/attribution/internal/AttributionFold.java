package dev.footfall.attribution.internal;

import com.google.common.primitives.Longs;
import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.attribution.NoTrigger;
import dev.footfall.attribution.Touch;
import dev.footfall.attribution.internal.CreditedOrders.Cause;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.order.internal.Order;
import dev.footfall.order.internal.OrderBook;
import dev.footfall.order.internal.OrderLedger;
import dev.footfall.touch.Tags;
import dev.footfall.touch.TrafficSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Notes a visitor's touches and ads at each conversion's first row, and credits it as it closes.
 */
final class AttributionFold implements Fold {
  private final AttributionRule rule;
  private final Visitor visitor;
  private final Emitter out;
  private final TouchHistory history;
  private final AdTriggers triggers;

  /** Made at the first conversion, which most visitors never have. */
  private @Nullable Orders orders;

  /** What led up to a conversion. */
  private record Lead(Journey journey, AdTriggers.Candidates ads) {}

  private record Orders(OrderLedger ledger, OrderBook<Lead> book, CreditedOrders credited) {
    long deadline() {
      return Longs.min(ledger.deadline(), book.deadline(), credited.deadline());
    }
  }

  AttributionFold(AttributionRule rule, Visitor visitor, Emitter out) {
    this.rule = rule;
    this.visitor = visitor;
    this.out = out;
    this.history = new TouchHistory(rule.policy());
    this.triggers = new AdTriggers(rule.clickWindow(), rule.viewWindow());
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
    OrderPart part = event.orderPart();
    if (visitor.known() && (part == null || part.role().isVisit())) {
      emitTouch(event, history.add(event));
      triggers.add(event);
    }
    if (part != null) {
      orders().book().add(event, part, () -> lead(event));
    }
    String goal = event.goal();
    if (goal != null) {
      orders().book().addGoal(event, goal, lead(event));
    }
    out.pass(event);
  }

  private void emitTouch(Event event, Tags tags) {
    if (!tags.isNone()) {
      out.emit(
          Attribute.TOUCHES,
          new Touch(
              visitor.account(),
              visitor.key(),
              event.sessionId(),
              event.time(),
              event.localTime().toLocalDate(),
              classify(tags)));
    }
  }

  private Lead lead(Event event) {
    return new Lead(history.journey(event.sessionId()), triggers.candidates());
  }

  private void close(Order<Lead> order) {
    Event first = order.first();
    Cause cause = causeOf(order);
    Conversion conversion =
        new Conversion(
            idOf(order),
            visitor.account(),
            visitor.id(),
            first.sessionId(),
            first.time(),
            first.localTime(),
            order.goal() == null ? first.orderId() : null,
            order.goal(),
            order.revenue(),
            order.currency(),
            order.isAmendment(),
            classify(cause.journey().last()),
            cause.trigger(),
            cause.triggerCampaign(),
            order.isRefund() && cause.trigger() == null ? NoTrigger.REFUND : cause.noTrigger(),
            List.copyOf(order.items()),
            first.kept());
    out.emit(Attribute.CONVERSIONS, conversion);
    if (conversion.isOrder() && conversion.orderId() != null) {
      orders().credited().remember(conversion.orderId(), first.timeMicros(), cause);
    }
    List<TrafficSource> sources =
        cause.journey().stops().stream().map(stop -> classify(stop.source())).toList();
    rule.models().forEach(model -> share(conversion, model, cause.journey(), sources));
  }

  private Cause causeOf(Order<Lead> order) {
    if (order.isAmendment()) {
      return orders().credited().causeOf(order.first().orderId());
    } else if (order.isRefund()) {
      return Cause.UNKNOWN;
    }
    Journey journey = order.note().journey();
    AdTriggers.Candidates ads = order.note().ads();
    AdTriggers.Ad ad = triggers.claim(ads);
    if (ad != null) {
      return new Cause(journey, ad.kind(), ad.campaign(), null);
    }
    boolean hadAd = ads.click() != null || ads.view() != null;
    return new Cause(journey, null, null, hadAd ? NoTrigger.NO_NEW_AD : NoTrigger.NO_AD);
  }

  private void share(
      Conversion conversion, Model model, Journey journey, List<TrafficSource> sources) {
    double[] shares = journey.weights(model);
    if (shares.length == 0) {
      credit(conversion, model, TrafficSource.DIRECT, 1);
    }
    for (int i = 0; i < shares.length; i++) {
      if (shares[i] > 0) {
        credit(conversion, model, sources.get(i), shares[i]);
      }
    }
  }

  private void credit(Conversion conversion, Model model, TrafficSource source, double share) {
    out.emit(
        Attribute.CREDITS,
        new Credit(
            conversion.conversionId(),
            conversion.account(),
            conversion.visitorId(),
            conversion.localTime().toLocalDate(),
            model,
            source,
            conversion.isRefund() || conversion.isAmendment() ? 0 : share,
            share * conversion.revenue().doubleValue()));
  }

  private TrafficSource classify(Tags tags) {
    return rule.policy().touches().groups().classify(tags);
  }

  private static String idOf(Order<Lead> order) {
    Encoder parts = new Encoder();
    parts.writeString(order.first().key());
    parts.writeString(order.goal());
    return Hashes.id(parts);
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
    if (orders != null) {
      orders.book().advanceTo(time);
      orders.credited().advanceTo(time);
    }
  }

  @Override
  public long deadline() {
    return Math.min(
        Math.min(history.deadline(), triggers.deadline()),
        orders == null ? END : orders.deadline());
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
  }

  @Override
  public void restore(Decoder state, int version) {
    history.restore(state, version);
    triggers.restore(state);
    if (state.readBoolean()) {
      orders().book().restore(visitor, state, version, new LeadCodec(version), orders().ledger());
      if (version > 1) {
        orders().credited().restore(state, version);
      }
    }
  }

  private Orders orders() {
    if (orders == null) {
      long gap = rule.policy().gap();
      orders =
          new Orders(
              new OrderLedger(gap, rule.refundWindow(), this::addJudged),
              new OrderBook<>(gap, this::close),
              // An amendment may wait a gap to close, behind another order that is still open.
              new CreditedOrders(Math.max(gap, rule.refundWindow()) + gap + 1));
    }
    return orders;
  }

  private record LeadCodec(int version) implements Codec<Lead> {
    @Override
    public void encode(Lead lead, Encoder state) {
      lead.journey().encode(state);
      lead.ads().encode(state);
    }

    @Override
    public Lead decode(Decoder state) {
      return new Lead(Journey.decode(state, version), AdTriggers.Candidates.decode(state));
    }
  }
}
