package dev.footfall.pipelines.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Says how a stream is doing, until it is closed. The figures are the manifest's, so they are of
 * what is published, and are the same on every runner.
 */
final class StreamStatus implements Closeable {
  private static final Duration SHORTEST_PERIOD = Duration.ofSeconds(2);
  private static final Duration LONGEST_PERIOD = Duration.ofSeconds(30);

  private final StreamFolder folder;
  private final StreamRequest request;
  private final StreamPlan plan;
  private final Console console;
  private final Topics topics;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final Future<?> ticking;
  private Instant lastUpdate = Instant.now();
  private long lastRead;
  private long rate;

  StreamStatus(
      StreamFolder folder, StreamRequest request, StreamPlanner.Launch launch, Console console)
      throws IOException {
    this.folder = folder;
    this.request = request;
    this.plan = launch.plan();
    this.console = console;
    this.lastRead =
        folder.manifest(plan.run()).map(manifest -> manifest.counts().read()).orElse(0L);
    this.topics = new Topics(request.brokers());
    long period =
        Comparators.max(SHORTEST_PERIOD, Comparators.min(request.flushInterval(), LONGEST_PERIOD))
            .toMillis();
    this.ticking =
        timer.scheduleWithFixedDelay(this::report, period, period, TimeUnit.MILLISECONDS);
  }

  private void report() {
    try {
      Optional<StreamManifest> manifest = folder.manifest(plan.run());
      String lag = lag(manifest);
      console.progress(
          manifest.map(found -> line(found, lag)).orElse("nothing published yet, lag " + lag));
      manifest.ifPresent(this::warnOfRows);
      request.output().troubles(folder).forEach(console::warn);
    } catch (IOException | RuntimeException e) {
      if (!timer.isShutdown()) {
        console.progress("no status: " + e.getMessage());
      }
    }
  }

  private String line(StreamManifest manifest, String lag) {
    Instant update = Instant.parse(manifest.updated());
    Duration passed = Duration.between(lastUpdate, update);
    if (passed.toSeconds() > 0) {
      rate = (manifest.counts().read() - lastRead) * 1_000 / passed.toMillis();
      lastRead = manifest.counts().read();
      lastUpdate = update;
    }
    if (request.events() == null) {
      return String.format(
          Locale.ROOT,
          "read %,d, rate %,d/s, lag %s, rejected %,d",
          manifest.counts().read(),
          rate,
          lag,
          manifest.counts().rejected());
    }
    return String.format(
        Locale.ROOT,
        "read %,d, rate %,d/s, lag %s, watermark %s, late %,d, rejected %,d, state %,.1f MB",
        manifest.counts().read(),
        rate,
        lag,
        requireNonNullElse(manifest.watermark(), "none"),
        manifest.rejectedByReason().getOrDefault(RejectReason.LATE.label(), 0L),
        manifest.counts().rejected(),
        manifest.state().bytes() / 1e6);
  }

  private String lag(Optional<StreamManifest> manifest) {
    Map<TopicPartition, Long> ends;
    try {
      ends = topics.ends(topics.partitions(request.topics()));
    } catch (TimeoutException e) {
      return "unknown (no broker answers)";
    }
    Map<TopicPartition, Long> read = manifest.map(StreamManifest::offsets).orElse(Map.of());
    long lag =
        plan.reading().partitionsWith(ends.keySet()).stream()
            .mapToLong(
                range ->
                    Math.min(range.end(), ends.getOrDefault(range.id(), 0L))
                        - read.getOrDefault(range.id(), range.start()))
            .sum();
    return String.format(Locale.ROOT, "%,d", lag);
  }

  private void warnOfRows(StreamManifest manifest) {
    manifest.warnings().forEach(console::warn);
    if (request.events() != null
        && manifest.counts().rejected()
            > request.analysis().maxRejectShare() * manifest.counts().read()) {
      manifest
          .rejectExamples()
          .forEach(
              (reason, example) ->
                  console.warn(
                      "More rows are rejected than --maxRejectShare. The first as "
                          + reason
                          + " is "
                          + example));
    }
  }

  @Override
  public void close() {
    ticking.cancel(false);
    // On the timer's own thread, as a consumer is not for two.
    timer.execute(topics::close);
    timer.shutdown();
  }
}
