package dev.footfall.session;

import dev.footfall.event.Device;
import dev.footfall.event.Event;
import dev.footfall.touch.TrafficSource;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finished session.
 *
 * @param sessionId the same in every run, and on the session's events
 * @param account the report suite, app or advertiser
 * @param visitorId whose it is
 * @param personId the first user to sign in during it; else the device's latest; else the visitor
 * @param sourceSessionId the source's id, if that held the session together
 * @param startTime of the first event
 * @param localStartTime of the first event, on the account's clock
 * @param endTime of the last event
 * @param engagedTime how long its pings show the visitor to have been active; null with no tracker
 *     that pings
 * @param events how many, pings included
 * @param pageViews how many of them were page views; or how many views of pages its tracker names
 * @param isBounce whether it has exactly one event, pings aside
 * @param isEngaged whether it lasted 10 seconds, or had two page views or a conversion
 * @param entryPage the first page's name, or else its address
 * @param exitPage the last page's name, or else its address
 * @param trafficSource of the first touch
 * @param device of the first event that tells one
 * @param country of the first event that tells one
 * @param orders how many began in it
 * @param revenue of its orders, before any refund or other amendment
 * @param kept the first value of each of {@link Event#kept}
 * @param metrics the sum of each of {@link Event#metrics}
 */
public record Session(
    String sessionId,
    String account,
    String visitorId,
    String personId,
    @Nullable String sourceSessionId,
    Instant startTime,
    LocalDateTime localStartTime,
    Instant endTime,
    @Nullable Duration engagedTime,
    long events,
    long pageViews,
    boolean isBounce,
    boolean isEngaged,
    @Nullable String entryPage,
    @Nullable String exitPage,
    TrafficSource trafficSource,
    @Nullable Device device,
    @Nullable String country,
    long orders,
    BigDecimal revenue,
    List<@Nullable String> kept,
    List<BigDecimal> metrics) {

  /** The campaign of the first touch. */
  public @Nullable String campaign() {
    return trafficSource.campaign();
  }

  /** The channel of the first touch. */
  public @Nullable String channel() {
    return trafficSource.channel();
  }

  /** From the first event to the last. */
  public Duration duration() {
    return Duration.between(startTime, endTime);
  }
}
