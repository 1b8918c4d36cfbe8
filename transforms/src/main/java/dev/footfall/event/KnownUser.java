package dev.footfall.event;

/**
 * Who was last signed in on the device of an event that names no user itself.
 *
 * @param userId of the device's latest earlier login
 * @param isRecent whether that was within the session gap, so that no later login can overrule it
 */
public record KnownUser(String userId, boolean isRecent) {}
