package dev.footfall.order;

import dev.footfall.event.Event;
import dev.footfall.event.OrderPart;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.FoldOrders;
import dev.footfall.fold.Folded;
import dev.footfall.fold.Rule;
import dev.footfall.order.internal.MatchRule;
import java.time.Duration;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;

/**
 * Makes an order id hold across visitors. A refund becomes its buyer's row, whoever sent it, and
 * the same order from a second visitor or from a server is marked as a {@link OrderPart.Role#COPY}.
 * Sessions and attribution, applied afterwards, go by that. Takes what {@link FoldOrders} takes;
 * {@code events()} on the result gives every event.
 *
 * <p>Where the row with no visitor came first, a marker follows it: an {@link Event} with no
 * visitor and the role {@link OrderPart.Role#COPY_FOUND}, which attribution takes out again.
 */
public final class MatchOrders extends PTransform<PCollection<Event>, Folded> {
  /** The figure that counts the orders that stand beside another of their id and other revenue. */
  public static final String CONFLICTS = "conflicting_orders";

  /** The figure that counts the order ids on over 100 visitors or over 10,000 rows. */
  public static final String CROWDED_IDS = "crowded_order_ids";

  private static final long serialVersionUID = 1;

  private final long gap;
  private final long refundWindow;

  private MatchOrders(long gap, long refundWindow) {
    this.gap = gap;
    this.refundWindow = refundWindow;
  }

  /** With the defaults of {@code analyze}. */
  public static MatchOrders create() {
    return new MatchOrders(Defaults.SESSION_GAP, Defaults.REFUND_WINDOW);
  }

  /** The time that an order's rows may span, and in which its visitor can still claim it. */
  public MatchOrders withSessionGap(Duration value) {
    return new MatchOrders(Micros.of(value, "session gap"), refundWindow);
  }

  /** How long an order id is remembered. */
  public MatchOrders withRefundWindow(Duration value) {
    return new MatchOrders(gap, Micros.of(value, "refund window"));
  }

  /** The same work as a rule, for a stage by {@link FoldKey#ORDER}. */
  public Rule rule() {
    return new MatchRule(gap, refundWindow);
  }

  @Override
  public Folded expand(PCollection<Event> events) {
    return events.apply("Fold", FoldOrders.of(rule()));
  }
}
