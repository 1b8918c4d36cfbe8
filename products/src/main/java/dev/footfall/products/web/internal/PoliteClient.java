package dev.footfall.products.web.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRulesParser;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Fetches what robots.txt allows from the hosts that were named, at each host's pace. Any threads
 * may share it, provided that one origin is asked for by one thread at a time.
 */
public final class PoliteClient {
  /** The most redirects that are followed from one address. */
  public static final int MOST_REDIRECTS = 5;

  private static final int ROBOTS_BYTES = 1 << 20;
  private static final Duration ROBOTS_LIFE = Duration.ofHours(24);

  private final Requests requests;
  private final HostPolicy hostPolicy;
  private final Map<String, Host> hosts = new ConcurrentHashMap<>();
  private final Map<String, Robots> robotsByOrigin = new ConcurrentHashMap<>();

  /** An origin's rules, or else why nothing may be fetched from it. */
  private record Robots(
      @Nullable BaseRobotRules rules, @Nullable FetchFailure refusal, Instant read) {}

  public PoliteClient(NamedHosts named, HostPolicy hostPolicy) {
    this.requests = new Requests(named, hostPolicy);
    this.hostPolicy = hostPolicy;
  }

  /** One address, whose redirect is not followed. */
  public Reply get(Address address, Map<String, String> headers, int limit)
      throws FetchFailure, InterruptedException {
    BaseRobotRules rules = rulesFor(address);
    if (!rules.isAllowed(address.toString()) && !rules.getSitemaps().contains(address.toString())) {
      throw new FetchFailure(FetchFailure.Reason.ROBOTS, "robots.txt forbids it");
    }
    return host(address.host()).get(address, headers, limit);
  }

  /** The sitemaps that the robots.txt of an address's origin names. */
  public List<String> sitemapsOf(Address address) throws FetchFailure, InterruptedException {
    return rulesFor(address).getSitemaps();
  }

  /** When each host that was called may be called again. */
  public Map<String, Instant> readyTimes() {
    return Maps.transformValues(hosts, Host::readyAt);
  }

  /** Leaves a host alone until a time. */
  public void pause(String host, Instant until) {
    host(host).pauseUntil(until);
  }

  private Host host(String name) {
    return hosts.computeIfAbsent(name, absent -> new Host(requests, hostPolicy));
  }

  private BaseRobotRules rulesFor(Address address) throws FetchFailure, InterruptedException {
    requests.checkIsNamed(address);
    Robots robots = robotsByOrigin.get(address.origin());
    if (robots == null || robots.read().plus(ROBOTS_LIFE).isBefore(Instant.now())) {
      try {
        BaseRobotRules rules = readRobots(address.resolve("/robots.txt").orElseThrow());
        host(address.host()).slowTo(Duration.ofMillis(Math.max(0, rules.getCrawlDelay())));
        robots = new Robots(rules, null, Instant.now());
      } catch (FetchFailure refusal) {
        robots =
            new Robots(
                null,
                new FetchFailure(
                    refusal.reason(), "robots.txt could not be read: " + refusal.detail()),
                Instant.now());
      }
      robotsByOrigin.put(address.origin(), robots);
    }
    if (robots.rules() == null) {
      throw requireNonNull(robots.refusal());
    }
    return robots.rules();
  }

  /** By RFC 9309, a file that is missing allows all, and a server that fails forbids all. */
  private BaseRobotRules readRobots(Address file) throws FetchFailure, InterruptedException {
    Address at = file;
    Reply reply = host(at.host()).get(at, Map.of(), ROBOTS_BYTES);
    for (int hops = 0; reply.isRedirect() && hops < MOST_REDIRECTS; hops++) {
      at = reply.target(at);
      requests.checkIsNamed(at);
      reply = host(at.host()).get(at, Map.of(), ROBOTS_BYTES);
    }
    if (reply.status() >= 500 || reply.status() == 429) {
      throw new FetchFailure(FetchFailure.Reason.ROBOTS, "the server answered " + reply.status());
    }
    byte[] content = reply.isSuccess() ? reply.start() : new byte[0];
    return new SimpleRobotRulesParser()
        .parseContent(file.toString(), content, "text/plain", List.of(hostPolicy.robotName()));
  }
}
