package dev.footfall.attribution;

import dev.footfall.touch.TrafficSource;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * An arrival or ad event that can earn credit for the visitor's later conversions.
 *
 * @param account the report suite, app or advertiser
 * @param visitorId whose it is; null if its event names only a user
 * @param userId the user that its event carries, or else the latest on its device
 * @param sessionId null for an ad event, or if the events were not sessionized
 * @param time of its event
 * @param date its local day
 * @param trafficSource what it credits
 */
public record Touch(
    String account,
    @Nullable String visitorId,
    @Nullable String userId,
    @Nullable String sessionId,
    Instant time,
    LocalDate date,
    TrafficSource trafficSource) {}
