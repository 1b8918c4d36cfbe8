package dev.footfall.attribution;

import dev.footfall.event.Event;
import dev.footfall.event.LineItem;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An order, an amendment to one, a refund or a reached goal. Its first row fixes its time and
 * session.
 *
 * @param conversionId the same in every run
 * @param account the report suite, app or advertiser
 * @param visitorId null if the rows name no visitor
 * @param personId the user whose it is, or else the visitor
 * @param sessionId null with no visitor, for a refund or amendment, or if not sessionized
 * @param time of the first row
 * @param localTime of the first row, on the account's clock
 * @param orderId the source's id
 * @param goal the goal's name, for a goal
 * @param revenue negative for a refund, and zero for a goal
 * @param currency of the revenue
 * @param isAmendment whether it changes an earlier order, whose touches and trigger it has
 * @param lastTouch what the last touch before it credits
 * @param trigger the kind of ad event that triggered it, if one did
 * @param triggerCampaign that ad event's campaign
 * @param noTrigger why there is no trigger, if there is none
 * @param items its lines
 * @param kept the first row's {@link Event#kept}
 */
public record Conversion(
    String conversionId,
    String account,
    @Nullable String visitorId,
    @Nullable String personId,
    @Nullable String sessionId,
    Instant time,
    LocalDateTime localTime,
    @Nullable String orderId,
    @Nullable String goal,
    BigDecimal revenue,
    @Nullable String currency,
    boolean isAmendment,
    TrafficSource lastTouch,
    @Nullable Trigger trigger,
    @Nullable String triggerCampaign,
    @Nullable NoTrigger noTrigger,
    List<LineItem> items,
    List<@Nullable String> kept) {

  /** Whether the revenue is negative. */
  public boolean isRefund() {
    return revenue.signum() < 0;
  }

  /** Whether it is no refund, amendment or goal. */
  public boolean isOrder() {
    return goal == null && !isRefund() && !isAmendment;
  }
}
