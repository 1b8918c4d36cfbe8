package dev.footfall.attribution;

import dev.footfall.touch.TrafficSource;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A conversion's share for one model and traffic source. A conversion that no touch earned has one
 * credit a model, for {@link TrafficSource#DIRECT}.
 *
 * @param conversionId that of a {@link Conversion}
 * @param account the report suite, app or advertiser
 * @param visitorId null if the conversion has no visitor
 * @param personId the conversion's
 * @param date the conversion's local day
 * @param model the model
 * @param trafficSource of the touches
 * @param weight the share, up to 1; but 0 for a refund or amendment, which is no further order
 * @param revenue the share times the conversion's revenue
 */
public record Credit(
    String conversionId,
    String account,
    @Nullable String visitorId,
    @Nullable String personId,
    LocalDate date,
    Model model,
    TrafficSource trafficSource,
    double weight,
    double revenue) {
  /** The touches' campaign. */
  public @Nullable String campaign() {
    return trafficSource.campaign();
  }

  /** The touches' channel. */
  public @Nullable String channel() {
    return trafficSource.channel();
  }
}
