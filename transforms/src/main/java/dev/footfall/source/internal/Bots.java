package dev.footfall.source.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import ua_parser.Parser;

/** Leaves out robots' events, by their user agents and ua-parser's list. It is for one thread. */
public final class Bots {
  private static final String REASON = "bot";
  private static final int MOST_REMEMBERED = 20_000;
  private static final int LONGEST_READ = 400;

  /** The libraries with which apps and shops' servers send events. Crawler lists have them too. */
  private static final Pattern HTTP_CLIENT =
      Pattern.compile(
          "(?i)^(?!mozilla)(?!.*(bot\\b|spider|crawl)).*(okhttp|cfnetwork|dalvik|alamofire|darwin|dart"
              + "|java|python|ruby|php|node|axios|got \\(|curl|http-?client|winhttp|appengine"
              + "|wordpress|snowplow|analytics)");

  /** How robots name themselves behind a browser's text, where the list stops looking. */
  private static final Pattern SELF_DECLARED =
      Pattern.compile(
          "(?i)headless|phantomjs|lighthouse|synthetic|https?://|(?<!cu)bot[/;)-]|spider|crawler"
              + "|googleother|compatible; google|-google\\b");

  private enum Agent {
    PERSON,
    HTTP_CLIENT,
    ROBOT
  }

  /** Is loaded by the first user agent, so that rows with none do not wait for it. */
  private static final class Listed {
    static final Parser AGENTS = new Parser();
  }

  private final boolean excludes;
  private final Map<String, Agent> remembered = new HashMap<>();

  public Bots(SourceSettings settings) {
    this.excludes = settings.excludeBots();
  }

  /** Gives the sink an event, or its exclusion. An event with no user agent stays. */
  public void pass(Event event, @Nullable String userAgent, RawRow row, RowSink sink) {
    pass(event, userAgent, () -> false, row, sink);
  }

  /** The same, for a source that marks robots itself. */
  public void pass(
      Event event, @Nullable String userAgent, BooleanSupplier marked, RawRow row, RowSink sink) {
    if (excludes && event.kind() != EventKind.CONVERSION && event.goal() == null) {
      Agent agent = userAgent == null ? Agent.PERSON : agentOf(userAgent);
      if (agent == Agent.ROBOT || (agent == Agent.PERSON && marked.getAsBoolean())) {
        sink.exclude(REASON);
        return;
      }
    }
    sink.event(event, row);
  }

  private Agent agentOf(String userAgent) {
    if (remembered.size() == MOST_REMEMBERED) {
      remembered.clear();
    }
    return remembered.computeIfAbsent(StringUtils.left(userAgent, LONGEST_READ), Bots::classify);
  }

  private static Agent classify(String userAgent) {
    if (HTTP_CLIENT.matcher(userAgent).lookingAt()) {
      return Agent.HTTP_CLIENT;
    }
    return SELF_DECLARED.matcher(userAgent).find()
            || "Spider".equals(Listed.AGENTS.parseDevice(userAgent).family)
        ? Agent.ROBOT
        : Agent.PERSON;
  }
}
