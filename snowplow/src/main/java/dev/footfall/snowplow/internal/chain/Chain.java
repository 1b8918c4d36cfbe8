package dev.footfall.snowplow.internal.chain;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.footfall.snowplow.BadRow;
import dev.footfall.snowplow.CollectorPayload;
import dev.footfall.snowplow.EnrichConfig;
import dev.footfall.snowplow.PayloadFormat;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.adapter.Adapters;
import dev.footfall.snowplow.internal.enrichment.Enricher;
import dev.footfall.snowplow.internal.http.CallLimit;
import dev.footfall.snowplow.internal.payload.Payloads;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The loaded configuration: load, adapt and enrich as one step. Safe to share. */
public final class Chain {
  private final Adapters adapters;
  private final Enricher enricher;
  private final @Nullable ThreadPoolExecutor callers;

  /** Takes all that comes out. It is called on the caller's thread, in the records' order. */
  public interface Sink {
    void good(String line);

    void pii(String line);

    void bad(BadRow row);

    /** Tells of an event that a script dropped. */
    void dropped();
  }

  /** Reads the configuration, and refuses a wrong one. */
  public Chain(EnrichConfig config) {
    CallLimit calls = CallLimit.of(config.concurrentCalls());
    this.adapters = Adapters.of(config, calls);
    this.enricher = new Enricher(config, calls);
    this.callers = adapters.callsOut() || enricher.callsOut() ? pool(calls.most()) : null;
  }

  public Enricher enricher() {
    return enricher;
  }

  /** Starts work that must be finished before the sink is closed or flushed. */
  public Pass begin(PayloadFormat format, Sink sink) {
    return new Pass(format, sink);
  }

  /** Records on their way through. Where servers are asked, many are under way at once. */
  public final class Pass {
    private final PayloadFormat format;
    private final Sink sink;
    private final Window adapting = new Window();
    private final Window enriching = new Window();

    private Pass(PayloadFormat format, Sink sink) {
      this.format = format;
      this.sink = sink;
    }

    /** Takes a record, with its file and line, or its partition and offset. */
    public void add(byte[] record, String source, long position) {
      Consumer<BadRow> bad = badRowsOf(source, position);
      Payloads.load(format, record, position, request -> adapt(request, bad), bad);
    }

    /** Takes the bad row of a record that could not be handed over. */
    public void refuse(BadRow row, String source, long position) {
      badRowsOf(source, position).accept(row);
    }

    public void finish() {
      adapting.drainTo(0);
      enriching.drainTo(0);
    }

    private Consumer<BadRow> badRowsOf(String source, long position) {
      return row -> sink.bad(enricher.masks().hide(row, source + ":" + position));
    }

    private void adapt(CollectorPayload request, Consumer<BadRow> bad) {
      if (!adapters.callsOut()) {
        adapters.adapt(request, raw -> enrich(raw, bad), bad);
        return;
      }
      adapting.add(
          () -> {
            List<RawEvent> events = new ArrayList<>();
            List<BadRow> refused = new ArrayList<>();
            adapters.adapt(request, events::add, refused::add);
            return () -> {
              events.forEach(raw -> enrich(raw, bad));
              refused.forEach(bad);
            };
          });
    }

    private void enrich(RawEvent raw, Consumer<BadRow> bad) {
      if (!enricher.callsOut()) {
        deliver(enricher.enrich(raw), bad);
        return;
      }
      enriching.add(
          () -> {
            Enricher.Result result = enricher.enrich(raw);
            return () -> deliver(result, bad);
          });
    }

    private void deliver(Enricher.Result result, Consumer<BadRow> bad) {
      result.deliver(sink::good, sink::pii, bad);
      if (result.isDropped()) {
        sink.dropped();
      }
    }
  }

  /** A bounded queue of work on the pool. Each piece gives what is left for the caller's thread. */
  private final class Window {
    private static final int WAITING_FOR_EACH_THREAD = 16;

    private final Deque<CompletableFuture<Runnable>> underWay = new ArrayDeque<>();

    void add(Supplier<Runnable> work) {
      ThreadPoolExecutor pool = requireNonNull(callers);
      underWay.add(CompletableFuture.supplyAsync(work, pool));
      drainTo(pool.getMaximumPoolSize() * WAITING_FOR_EACH_THREAD);
    }

    void drainTo(int most) {
      while (underWay.size() > most) {
        underWay.remove().join().run();
      }
    }
  }

  private static ThreadPoolExecutor pool(int threads) {
    ThreadPoolExecutor pool =
        new ThreadPoolExecutor(
            threads,
            threads,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            new ThreadFactoryBuilder().setDaemon(true).setNameFormat("footfall-calls-%d").build());
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }
}
