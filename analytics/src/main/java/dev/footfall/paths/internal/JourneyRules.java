package dev.footfall.paths.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.attribution.internal.TouchPolicy;
import dev.footfall.touch.TrafficSource;
import java.io.Serializable;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * How a folder's rows become journeys, and which of those are wanted.
 *
 * @param policy what a touch is, as {@code analyze} had it
 * @param byPerson whether a journey follows its person across devices
 * @param account null for all
 * @param from the first local day on which a journey may end
 * @param to the last such day
 */
public record JourneyRules(
    TouchPolicy policy,
    boolean byPerson,
    Grouping by,
    @Nullable String account,
    LocalDate from,
    LocalDate to)
    implements Serializable {
  /** The name of a touch that lacks what it is grouped by. */
  public static final String UNNAMED = "(not set)";

  /** What of a touch earns the credit. */
  public enum Grouping {
    CHANNEL,
    CAMPAIGN,
    SOURCE,
    CHANNEL_GROUP
  }

  public JourneyRules withGrouping(Grouping other) {
    return new JourneyRules(policy, byPerson, other, account, from, to);
  }

  String nameOf(TrafficSource source) {
    String name =
        switch (by) {
          case CHANNEL -> source.channel();
          case CAMPAIGN -> source.campaign();
          case SOURCE -> source.source();
          case CHANNEL_GROUP -> source.channelGroup();
        };
    return requireNonNullElse(name, UNNAMED);
  }

  boolean covers(LocalDate day) {
    return !day.isBefore(from) && !day.isAfter(to);
  }
}
