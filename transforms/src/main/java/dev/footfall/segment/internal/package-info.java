/**
 * Reads the messages of Segment and RudderStack, from their logs or a topic, as events: pages and
 * screens, the e-commerce events, and the calls that link a device to a user.
 */
package dev.footfall.segment.internal;
