package dev.footfall.products.web.internal;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Paces the requests to one host: one at a time, with a rest after each answer. */
final class Host {
  private static final int ATTEMPTS = 3;
  private static final int FAILURES_TO_GIVE_UP = 10;
  private static final Duration FIRST_BACK_OFF = Duration.ofSeconds(1);

  private final Requests requests;
  private final HostPolicy hostPolicy;
  private Duration delay;
  private Instant lastAnswer = Instant.EPOCH;
  private Instant pausedUntil = Instant.EPOCH;
  private int failuresInARow;

  Host(Requests requests, HostPolicy hostPolicy) {
    this.requests = requests;
    this.hostPolicy = hostPolicy;
    this.delay = hostPolicy.delay();
  }

  /** Asks, and asks again while the host says that it is busy. */
  synchronized Reply get(Address address, Map<String, String> headers, int limit)
      throws FetchFailure, InterruptedException {
    if (failuresInARow >= FAILURES_TO_GIVE_UP) {
      throw new FetchFailure(
          FetchFailure.Reason.DEFERRED,
          "the host failed " + FAILURES_TO_GIVE_UP + " times in a row");
    }
    for (int attempt = 1; ; attempt++) {
      rest();
      Reply reply = ask(address, headers, limit);
      if (reply.status() != 429 && (reply.status() < 502 || reply.status() > 504)) {
        failuresInARow = 0;
        return reply;
      }
      boolean last = attempt == ATTEMPTS;
      Duration backOff = last ? Duration.ZERO : FIRST_BACK_OFF.multipliedBy(attempt);
      pauseUntil(
          lastAnswer.plus(
              reply.retryAfter().orElse(Comparators.min(backOff, hostPolicy.maxWait()))));
      if (last) {
        failuresInARow++;
        return reply;
      }
    }
  }

  synchronized void slowTo(Duration asked) {
    delay = Comparators.max(delay, asked);
  }

  synchronized void pauseUntil(Instant time) {
    pausedUntil = Comparators.max(pausedUntil, time);
  }

  /** The earliest time for the next request. */
  synchronized Instant readyAt() {
    return Comparators.max(lastAnswer.plus(delay), pausedUntil);
  }

  private Reply ask(Address address, Map<String, String> headers, int limit)
      throws FetchFailure, InterruptedException {
    try {
      return requests.get(address, headers, limit);
    } catch (FetchFailure noAnswer) {
      failuresInARow++;
      throw noAnswer;
    } finally {
      lastAnswer = Instant.now();
    }
  }

  private void rest() throws FetchFailure, InterruptedException {
    Instant now = Instant.now();
    if (pausedUntil.isAfter(now.plus(Comparators.max(hostPolicy.maxWait(), delay)))) {
      throw new FetchFailure(
          FetchFailure.Reason.DEFERRED,
          "the host asks to be left alone until "
              + pausedUntil.truncatedTo(ChronoUnit.SECONDS)
              + ", which is past --maxWait");
    }
    Instant start = Comparators.max(now, readyAt());
    if (start.isAfter(hostPolicy.deadline())) {
      throw new FetchFailure(FetchFailure.Reason.DEFERRED, "the crawl reached --timeLimit");
    }
    TimeUnit.NANOSECONDS.sleep(Duration.between(now, start).toNanos());
  }
}
