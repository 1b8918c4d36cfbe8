package dev.footfall.event;

/**
 * The view of a page in which a tracker sent an event. It ties pings to their page.
 *
 * @param id the tracker's id for the view
 * @param deviceMicros the event's time on the device's own clock, which paces the pings
 */
public record PageView(String id, long deviceMicros) {}
