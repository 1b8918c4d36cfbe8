package dev.footfall.ingest.lake.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes files from the outbox to the lakes. Each tenant with files has a thread of its own, and no
 * step of the job waits for one, so a lake that is down or slow holds up nobody else.
 */
public final class LakeUploader {
  private static final Logger LOG = LoggerFactory.getLogger(LakeUploader.class);
  private static final Duration REST_AFTER_FAILURE = Duration.ofSeconds(5);
  private static final Duration WATCH = Duration.ofMillis(10);

  private final Outbox outbox;
  private final Supplier<Map<String, Tenant>> tenants;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("footfall-uploader-%d").build());
  private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
  private final AtomicBoolean called = new AtomicBoolean();

  /** A tenant's files that are left after a delivery, and why. */
  public record Parked(String tenant, long files, long messages, String reason) {}

  public LakeUploader(Outbox outbox, Supplier<Map<String, Tenant>> tenants) {
    this.outbox = outbox;
    this.tenants = tenants;
  }

  /** Has whatever waits delivered, and returns at once. */
  public void call() {
    if (called.compareAndSet(false, true)) {
      threads.execute(
          () -> {
            try {
              dispatch(Instant.now().minus(REST_AFTER_FAILURE));
            } catch (IOException | RuntimeException e) {
              LOG.warn("The outbox could not be listed", e);
            }
          });
    }
  }

  /**
   * Delivers whatever waits, and gives what is left. A lake is given up once it has taken no file
   * for a time.
   */
  public List<Parked> deliverAll(Duration patience) throws IOException {
    dispatch(Instant.now());
    while (lanes.values().stream().anyMatch(lane -> lane.isMoving(patience))) {
      Uninterruptibles.sleepUninterruptibly(WATCH);
    }
    List<Parked> parked = new ArrayList<>();
    for (Map.Entry<String, List<Outbox.Item>> left : outbox.list().entrySet()) {
      Lane lane = lanes.get(left.getKey());
      String reason = lane == null ? null : lane.reason(patience);
      if (reason != null) {
        outbox.note(left.getKey(), reason);
        parked.add(
            new Parked(
                left.getKey(),
                left.getValue().size(),
                left.getValue().stream()
                    .filter(item -> !item.withdrawn())
                    .mapToLong(Outbox.Item::rows)
                    .sum(),
                reason));
      }
    }
    return parked;
  }

  private synchronized void dispatch(Instant failedBefore) throws IOException {
    called.set(false);
    outbox
        .list()
        .forEach(
            (tenant, items) -> lanes.computeIfAbsent(tenant, Lane::new).offer(items, failedBefore));
  }

  private static String explain(Exception failure) {
    String text =
        failure instanceof FileSystemException refusal
            ? "Cannot write "
                + refusal.getFile()
                + " ("
                + requireNonNullElse(
                    refusal.getReason(),
                    refusal instanceof AccessDeniedException
                        ? "no permission"
                        : "it is not a folder, or cannot be made")
                + ")"
            : String.valueOf(failure.getMessage());
    return text.lines().findFirst().orElse("").replaceFirst("\\.?$", ".");
  }

  /** One tenant's deliveries, which run one after another. */
  private final class Lane {
    private final String tenant;
    private @Nullable List<Outbox.Item> next;
    private @Nullable String failure;
    private boolean running;
    private volatile Instant lastNews = Instant.MIN;

    Lane(String tenant) {
      this.tenant = tenant;
    }

    synchronized void offer(List<Outbox.Item> items, Instant failedBefore) {
      if (running || failure == null || !lastNews.isAfter(failedBefore)) {
        next = items;
        if (!running) {
          running = true;
          lastNews = Instant.now();
          threads.execute(this::run);
        }
      }
    }

    synchronized boolean isMoving(Duration patience) {
      return running && lastNews.plus(patience).isAfter(Instant.now());
    }

    /** Null if all went well. */
    synchronized @Nullable String reason(Duration patience) {
      return running
          ? "It took no file for "
              + patience.toSeconds()
              + " seconds. If it is only slow, raise --lakeTimeout."
          : failure;
    }

    private synchronized @Nullable List<Outbox.Item> take() {
      List<Outbox.Item> items = next;
      next = null;
      running = items != null;
      return items;
    }

    private void run() {
      for (List<Outbox.Item> items; (items = take()) != null; ) {
        String outcome = deliver(items);
        try {
          if (outcome == null) {
            outbox.clearNote(tenant);
          } else {
            outbox.note(tenant, outcome);
          }
        } catch (IOException | RuntimeException e) {
          LOG.warn("The note of a delivery could not be written", e);
        }
        synchronized (this) {
          failure = outcome;
          lastNews = Instant.now();
        }
      }
    }

    /** Gives the reason for a failure. */
    private @Nullable String deliver(List<Outbox.Item> items) {
      Tenant owner = tenants.get().get(tenant);
      if (owner == null) {
        return "It is no longer in the tenants file.";
      }
      try (Lake lake = new Lake(owner)) {
        lake.take(items, () -> lastNews = Instant.now());
        return null;
      } catch (IOException | RuntimeException e) {
        return explain(e);
      }
    }
  }
}
