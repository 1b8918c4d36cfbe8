package dev.footfall.source.internal;

import com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;

/** Tells robots by their user agents, with the words that Snowplow's web model goes by. */
public final class Bots {
  /** The reason under which their events are excluded. */
  public static final String REASON = "bot";

  private static final ImmutableList<String> WORDS =
      ImmutableList.of(
          "bot",
          "crawl",
          "slurp",
          "spider",
          "archiv",
          "spinn",
          "sniff",
          "seo",
          "audit",
          "survey",
          "pingdom",
          "worm",
          "capture",
          "browsershots",
          "screenshots",
          "analyz",
          "index",
          "thumb",
          "check",
          "facebook",
          "semalt",
          "PingdomBot",
          "PhantomJS",
          "YandexBot",
          "BingPreview",
          "360Spider",
          "360User-agent");

  private Bots() {}

  /** A missing agent is no robot's: servers send orders without one. */
  public static boolean isBot(@Nullable String userAgent) {
    return userAgent != null && WORDS.stream().anyMatch(userAgent::contains);
  }
}
