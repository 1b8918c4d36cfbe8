package dev.footfall.source.internal;

import com.google.common.base.CharMatcher;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Leaves out robots' events, by their user agents and ua-parser's list. It is for one thread. */
public final class Bots {
  private static final String REASON = "bot";
  private static final int MOST_REMEMBERED = 20_000;
  private static final int LONGEST_READ = 400;

  /** The libraries with which apps and shops' servers send events. Crawler lists have them too. */
  private static final Pattern HTTP_CLIENT =
      Pattern.compile(
          "(?i)(?!mozilla)(.*(okhttp|cfnetwork|dalvik|alamofire)|(?!.*(bot\\b|spider|crawl))"
              + ".*(android|\\bios\\b|darwin|dart|java|python|ruby|php|node|axios|got \\(|curl"
              + "|http-?client|winhttp|appengine|wordpress|snowplow|analytics))");

  /** Automated browsers, and how robots name themselves further on than the list looks. */
  private static final Pattern SELF_DECLARED =
      Pattern.compile(
          "(?i)headless|phantomjs|selenium|playwright|puppeteer|lighthouse|pingdom|synthetic"
              + "|https?://|(?<!cu)bot[/;)-]|spider|crawler|googleother|\\bgoogle-|-google\\b");

  private static final CharMatcher DIGITS = CharMatcher.inRange('0', '9');

  private enum Agent {
    PERSON,
    HTTP_CLIENT,
    ROBOT
  }

  private final boolean excludes;
  private final Map<String, Agent> remembered = new HashMap<>();
  private final Map<String, Agent> byShape = new HashMap<>();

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
    String start = StringUtils.left(userAgent, LONGEST_READ);
    Agent agent = remembered.get(start);
    if (agent == null) {
      if (remembered.size() >= MOST_REMEMBERED) {
        remembered.clear();
      }
      if (byShape.size() >= MOST_REMEMBERED) {
        byShape.clear();
      }
      // The list is slow to search, and most agents differ from another only in their versions.
      agent = byShape.computeIfAbsent(DIGITS.collapseFrom(start, '0'), Bots::classify);
      remembered.put(start, agent);
    }
    return agent;
  }

  private static Agent classify(String userAgent) {
    if (HTTP_CLIENT.matcher(userAgent).lookingAt()) {
      return Agent.HTTP_CLIENT;
    }
    return SELF_DECLARED.matcher(userAgent).find() || ListedRobots.have(userAgent)
        ? Agent.ROBOT
        : Agent.PERSON;
  }
}
