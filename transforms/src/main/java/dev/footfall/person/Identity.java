package dev.footfall.person;

import java.time.Instant;
import java.time.LocalDate;

/**
 * A login that changed a device's user.
 *
 * @param account the report suite, app or advertiser
 * @param visitorId the device
 * @param userId who is now signed in on it
 * @param time of the first event that names them
 * @param date its local day
 */
public record Identity(
    String account, String visitorId, String userId, Instant time, LocalDate date) {}
