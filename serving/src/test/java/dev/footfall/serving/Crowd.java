package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.both;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.footfall.folder.internal.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** 64 clients, half on each protocol, that keep asking for the shop's visitors and its mug. */
final class Crowd implements AutoCloseable {
  private static final int CLIENTS = 64;

  private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
  private final List<Future<?>> clients = new ArrayList<>();
  private final AtomicBoolean isOver = new AtomicBoolean();
  private final AtomicLong answers = new AtomicLong();
  private final Set<Integer> daysSeen = ConcurrentHashMap.newKeySet();

  private interface Caller {
    String call(String function, String name, String value) throws Exception;
  }

  Crowd(Served server) {
    Caller overHttp =
        (function, name, value) ->
            server.ok("/api/%s?account=shop&%s=%s".formatted(function, name, value));
    for (int i = 0; i < CLIENTS / 2; i++) {
      clients.add(threads.submit(() -> ask(overHttp)));
      clients.add(
          threads.submit(
              () -> {
                try (ThriftClient thrift = new ThriftClient(server.thriftPort)) {
                  return ask(
                      (function, name, value) ->
                          thrift.rpc(function, Json.write(Map.of("account", "shop", name, value))));
                }
              }));
    }
  }

  /** Every answer must be that of some whole number of days, and never of fewer than before. */
  private Void ask(Caller server) throws Exception {
    for (int days = 0; !isOver.get(); answers.addAndGet(2)) {
      int visitors =
          Json.MAPPER.readTree(server.call("uniques", "query", "site")).get("size").asInt();
      int views =
          Json.MAPPER.readTree(server.call("product", "product", "mug")).get("views").asInt();
      assertThat(List.of(visitors % 5, views % 6), contains(0, 0));
      assertThat(
          visitors / 5 - 1, both(greaterThanOrEqualTo(days)).and(lessThanOrEqualTo(views / 6)));
      days = views / 6;
      daysSeen.add(days);
      Thread.sleep(200); // Leaves the run that is publishing some of the machine.
    }
    return null;
  }

  /** Waits until a client has had the answer for so many days, or has failed. */
  void awaitDays(int days) throws InterruptedException {
    while (!daysSeen.contains(days) && clients.stream().noneMatch(Future::isDone)) {
      Thread.sleep(10);
    }
  }

  long answers() {
    return answers.get();
  }

  /** Throws what any client met. */
  @Override
  public void close() throws InterruptedException, ExecutionException {
    isOver.set(true);
    threads.shutdown();
    for (Future<?> client : clients) {
      client.get();
    }
  }
}
