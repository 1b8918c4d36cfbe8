package dev.footfall.products.web.internal;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;

/**
 * How the crawler treats hosts.
 *
 * @param delay the least time from a host's answer to the next request to it
 * @param timeout the most time for one request, its body included
 * @param maxWait the longest {@code Retry-After} that is waited for
 * @param deadline after which nothing is asked
 */
public record HostPolicy(
    String userAgent, Duration delay, Duration timeout, Duration maxWait, Instant deadline)
    implements Serializable {
  /** The name that robots.txt knows the crawler by. */
  String robotName() {
    return userAgent.replaceFirst("[^\\w-].*", "").toLowerCase(Locale.ROOT);
  }
}
