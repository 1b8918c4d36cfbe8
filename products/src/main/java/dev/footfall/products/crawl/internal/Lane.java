package dev.footfall.products.crawl.internal;

import com.google.common.util.concurrent.MoreExecutors;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.PoliteClient;
import dev.footfall.source.UnusableInputException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;

/**
 * One worker's share of the hosts, for one round. Each host has a queue, and the queues run side by
 * side, so a slow host holds up only itself. Errands for other lanes' hosts are handed on.
 */
final class Lane {
  static final int HOSTS_AT_ONCE = 128;

  private static final int MOST_ADDRESSES = 5_000_000;
  private static final int MOST_SITEMAPS = 50_000;

  private final int number;
  private final CrawlRules rules;
  private final PoliteClient client;
  private final Fetcher fetcher;
  private final ExecutorService threads = Executors.newFixedThreadPool(HOSTS_AT_ONCE);
  private final Map<String, Executor> queues = new ConcurrentHashMap<>();
  private final Set<Address> pages = ConcurrentHashMap.newKeySet();
  private final Set<Address> sitemaps = ConcurrentHashMap.newKeySet();
  private final Queue<Note> results = new ConcurrentLinkedQueue<>();
  private final AtomicLong unfinished = new AtomicLong(1);
  private final CompletableFuture<Void> finished = new CompletableFuture<>();

  Lane(int number, CrawlRules rules, Map<String, StoredPage> stored) {
    this.number = number;
    this.rules = rules;
    this.client = new PoliteClient(rules.scope().hosts(), rules.hostPolicy());
    this.fetcher = new Fetcher(rules, client, stored, this::take);
  }

  /** Runs the errands among some notes, and those that they lead to. Other notes pass through. */
  Collection<Note> run(Iterable<Note> notes) throws InterruptedException, ExecutionException {
    try {
      List<Note.Errand> errands = new ArrayList<>();
      for (Note note : notes) {
        if (note instanceof Note.Errand errand) {
          errands.add(errand);
        } else if (note instanceof Note.Pause pause) {
          client.pause(pause.host(), pause.until());
        } else {
          passThrough(note);
        }
      }
      errands.sort(
          Comparator.comparing((Note.Errand errand) -> errand.listed().toString())
              .thenComparing(Note.Errand::source));
      errands.forEach(this::take);
      finishOne();
      finished.get();
      client.readyTimes().forEach((host, time) -> results.add(new Note.Pause(host, time)));
      return results;
    } finally {
      threads.shutdownNow();
    }
  }

  private void passThrough(Note note) {
    if (note instanceof Note.Visit visit) {
      Address.parse(visit.url()).ifPresent(pages::add);
    }
    results.add(note);
  }

  private void take(Note note) {
    if (!(note instanceof Note.Errand errand)) {
      results.add(note);
    } else if (errand.kind() == Note.Errand.Kind.PAGE && !rules.scope().wants(errand.listed())) {
      return;
    } else if (rules.scope().hosts().have(errand.at())
        && rules.laneOf(errand.at().host()) != number) {
      results.add(errand);
    } else if (errand.redirects() > 0 || isNew(errand)) {
      unfinished.incrementAndGet();
      queues
          .computeIfAbsent(errand.at().host(), host -> MoreExecutors.newSequentialExecutor(threads))
          .execute(() -> fetch(errand));
    }
  }

  private boolean isNew(Note.Errand errand) {
    if (pages.size() > MOST_ADDRESSES || sitemaps.size() > MOST_SITEMAPS) {
      finished.completeExceptionally(
          new UnusableInputException(
              "The input lists over 5 million pages or 50,000 sitemaps for one worker. Narrow it with --include, or crawl it in parts."));
      return false;
    }
    return (errand.kind() == Note.Errand.Kind.PAGE ? pages : sitemaps).add(errand.listed());
  }

  private void fetch(Note.Errand errand) {
    try {
      if (!finished.isDone()) {
        fetcher.run(errand);
      }
      CrawlJob.FETCHED.increment();
      finishOne();
    } catch (InterruptedException | RuntimeException | Error e) {
      finished.completeExceptionally(e);
    }
  }

  private void finishOne() {
    if (unfinished.decrementAndGet() == 0) {
      finished.complete(null);
    }
  }
}
