package dev.footfall.attribution.internal;

import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Model;
import dev.footfall.attribution.NoTrigger;
import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.order.internal.Order;
import dev.footfall.order.internal.OrderBook;
import dev.footfall.touch.internal.TouchSource;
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
  private @Nullable OrderBook<Lead> orders;

  /** What led up to a conversion. */
  private record Lead(Journey journey, AdTriggers.Candidates ads) {}

  AttributionFold(AttributionRule rule, Visitor visitor, Emitter out) {
    this.rule = rule;
    this.visitor = visitor;
    this.out = out;
    this.history = new TouchHistory(rule.policy());
    this.triggers = new AdTriggers(rule.clickWindow(), rule.viewWindow());
  }

  @Override
  public void add(Event event) {
    advanceTo(event.timeMicros());
    if (visitor.known()) {
      history.add(event, rule.policy().touches().sourceOf(event));
      triggers.add(event);
    }
    if (event.kind() == EventKind.CONVERSION) {
      orders().add(event, () -> lead(event));
    }
    String goal = event.goal();
    if (goal != null) {
      orders().addGoal(event, goal, lead(event));
    }
    out.pass(event);
  }

  private Lead lead(Event event) {
    return new Lead(history.journey(event.sessionId()), triggers.candidates());
  }

  private void close(Order<Lead> order) {
    Event first = order.first();
    AdTriggers.Ad ad = order.isRefund() ? null : triggers.claim(order.note().ads());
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
            ad == null ? null : ad.kind(),
            ad == null ? null : ad.campaign(),
            ad == null ? whyNoTrigger(order) : null,
            List.copyOf(order.items()),
            first.kept());
    out.emit(Attribute.CONVERSIONS, conversion);
    Journey journey = order.isRefund() ? Journey.EMPTY : order.note().journey();
    rule.models().forEach(model -> share(conversion, journey, model));
  }

  private static NoTrigger whyNoTrigger(Order<Lead> order) {
    AdTriggers.Candidates ads = order.note().ads();
    if (order.isRefund()) {
      return NoTrigger.REFUND;
    }
    return ads.click() == null && ads.view() == null ? NoTrigger.NO_AD : NoTrigger.NO_NEW_AD;
  }

  private void share(Conversion conversion, Journey journey, Model model) {
    double[] weights = journey.weights(model);
    if (weights.length == 0) {
      credit(conversion, model, TouchSource.NONE, 1);
    }
    for (int i = 0; i < weights.length; i++) {
      if (weights[i] > 0) {
        credit(conversion, model, journey.stops().get(i).source(), weights[i]);
      }
    }
  }

  private void credit(Conversion conversion, Model model, TouchSource source, double weight) {
    out.emit(
        Attribute.CREDITS,
        new Credit(
            conversion.conversionId(),
            conversion.account(),
            conversion.visitorId(),
            conversion.localTime().toLocalDate(),
            model,
            source.campaign(),
            source.channel(),
            weight,
            weight * conversion.revenue().doubleValue()));
  }

  private static String idOf(Order<Lead> order) {
    Encoder parts = new Encoder();
    parts.writeString(order.first().key());
    parts.writeString(order.goal());
    return Hashes.id(parts);
  }

  @Override
  public void advanceTo(long time) {
    history.advanceTo(time);
    triggers.advanceTo(time);
    if (orders != null) {
      orders.advanceTo(time);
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
      orders().save(state, LeadCodec.INSTANCE);
    }
  }

  @Override
  public void restore(Decoder state, int version) {
    history.restore(state);
    triggers.restore(state);
    if (state.readBoolean()) {
      orders().restore(visitor, state, LeadCodec.INSTANCE);
    }
  }

  private OrderBook<Lead> orders() {
    if (orders == null) {
      orders = new OrderBook<>(rule.policy().gap(), rule.policy().lookback(), this::close);
    }
    return orders;
  }

  private enum LeadCodec implements Codec<Lead> {
    INSTANCE;

    @Override
    public void encode(Lead lead, Encoder state) {
      lead.journey().encode(state);
      lead.ads().encode(state);
    }

    @Override
    public Lead decode(Decoder state) {
      return new Lead(Journey.decode(state), AdTriggers.Candidates.decode(state));
    }
  }
}
