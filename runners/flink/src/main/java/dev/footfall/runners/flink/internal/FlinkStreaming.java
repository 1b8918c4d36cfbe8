package dev.footfall.runners.flink.internal;

import dev.footfall.pipelines.internal.StreamEngine;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.Savepoint;
import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ConfigurationUtils;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;

/** Sets Flink up to run a stream, and to resume it from a checkpoint. */
final class FlinkStreaming implements StreamEngine {
  private static final Duration LONGEST_BETWEEN_CHECKPOINTS = Duration.ofSeconds(10);
  private static final long BUNDLE_MILLIS = 200;
  private static final long TAKEOVER_MILLIS = 30_000;
  private static final long MOST_RETAINED = 20;
  private static final String METADATA = "_metadata";

  private final @Nullable FlinkHost host;

  FlinkStreaming(@Nullable FlinkHost host) {
    this.host = host;
  }

  @Override
  public boolean checkpoints() {
    return true;
  }

  @Override
  public void check(PipelineOptions all, StreamRequest request) {
    FlinkPipelineOptions options = all.as(FlinkPipelineOptions.class);
    String folder = request.checkpointDir();
    if (folder != null && Storage.isS3(folder) && isEmbedded(options)) {
      throw new UnusableInputException(
          "Embedded Flink cannot keep checkpoints in S3. Give --checkpointDir a local folder, or use a cluster.");
    }
  }

  @Override
  public boolean hasRecoveredJob() {
    return host != null && host.hasRecoveredJob();
  }

  @Override
  public Optional<Savepoint> savepoint(PipelineOptions all) throws IOException {
    String named = all.as(FlinkPipelineOptions.class).getSavepointPath();
    if (named == null && host != null) {
      named = host.settings().get(StateRecoveryOptions.SAVEPOINT_PATH);
    }
    if (named == null) {
      return Optional.empty();
    }
    String folder = named.replaceFirst("/+(" + METADATA + ")?$", "");
    // Through Flink, which has the plugin for wherever it is.
    var metadata = new org.apache.flink.core.fs.Path(uri(folder), METADATA);
    try {
      long taken = metadata.getFileSystem().getFileStatus(metadata).getModificationTime();
      return Optional.of(new Savepoint(folder, Instant.ofEpochMilli(taken)));
    } catch (FileNotFoundException outlived) {
      // The stream has its own checkpoints, and says so if they are gone too.
      return Optional.empty();
    }
  }

  @Override
  public boolean detaches(StreamPlanner.Launch launch) {
    return host != null && host.detaches(launch.plan().reading().hasEnd());
  }

  @Override
  public void prepare(PipelineOptions all, StreamRequest request, StreamPlanner.Launch launch)
      throws IOException {
    FlinkPipelineOptions options = all.as(FlinkPipelineOptions.class);

    Configuration settings =
        host != null
            ? host.settings()
            : options.getFlinkConfDir() == null
                ? GlobalConfiguration.loadConfiguration()
                : GlobalConfiguration.loadConfiguration(options.getFlinkConfDir());
    options.setStreaming(true);
    options.setAttachedMode(!detaches(launch));
    options.setFasterCopy(true);
    options.setMaxBundleTimeMills(BUNDLE_MILLIS);
    options.setAutoWatermarkInterval(BUNDLE_MILLIS);
    // A reader with no partition would hold the watermark for ever.
    int asked =
        options.getParallelism() > 0
            ? options.getParallelism()
            : settings.get(CoreOptions.DEFAULT_PARALLELISM);
    options.setParallelism(Math.min(asked, launch.plan().reading().initial()));

    Optional<String> checkpoints = launch.plan().checkpointsOfLaunch();
    if (checkpoints.isEmpty() || isEmbedded(options)) {
      // With no checkpoint a restart would repeat rows, and in one process it would hide the fault.
      options.setNumberOfExecutionRetries(0);
    }
    if (checkpoints.isPresent()) {
      keepCheckpoints(options, request.flushInterval());
      settings.setString("execution.checkpointing.num-retained", Long.toString(retained(options)));
      settings.setString("execution.checkpointing.dir", uri(checkpoints.get()));
      options.setStateBackendStoragePath(uri(checkpoints.get()));
    }
    // Some S3 servers answer for a folder as if it were a file, so Flink is given the file itself.
    String resumed = launch.checkpoint() == null ? null : uri(launch.checkpoint()) + "/" + METADATA;
    // A cluster heeds the option, and embedded Flink only the setting.
    options.setSavepointPath(resumed);
    if (resumed == null) {
      settings.removeConfig(StateRecoveryOptions.SAVEPOINT_PATH);
    } else {
      settings.set(StateRecoveryOptions.SAVEPOINT_PATH, resumed);
    }
    if (host == null) {
      options.setFlinkConfDir(write(settings));
    }
  }

  /** A job that is taken over checkpoints on until it notices, and must not drop its heir's. */
  private static long retained(FlinkPipelineOptions options) {
    long inTakeover = TAKEOVER_MILLIS / Math.max(1, options.getCheckpointingInterval());
    return Math.max(2, Math.min(MOST_RETAINED, inTakeover));
  }

  /** Files are published at the checkpoint after their flush, so checkpoints come more often. */
  private static void keepCheckpoints(FlinkPipelineOptions options, Duration flushInterval) {
    if (options.getCheckpointingInterval() < 0) {
      options.setCheckpointingInterval(
          Math.min(flushInterval.toMillis() / 2, LONGEST_BETWEEN_CHECKPOINTS.toMillis()));
    }
    if (options.getMinPauseBetweenCheckpoints() < 0) {
      options.setMinPauseBetweenCheckpoints(options.getCheckpointingInterval());
    }
    options.setCheckpointingMode("EXACTLY_ONCE");
    options.setExternalizedCheckpointsEnabled(true);
    options.setRetainExternalizedCheckpointsOnCancellation(true);
  }

  private boolean isEmbedded(FlinkPipelineOptions options) {
    return host == null && options.getFlinkMaster().startsWith("[");
  }

  private static String uri(String path) {
    return path.matches("\\w+:/.*") ? path : "file://" + Storage.normalize(path);
  }

  private static String write(Configuration settings) throws IOException {
    Path folder = Files.createTempDirectory("footfall-flink-");
    folder.toFile().deleteOnExit();
    Files.write(
            folder.resolve("config.yaml"),
            ConfigurationUtils.convertConfigToWritableLines(settings, true))
        .toFile()
        .deleteOnExit();
    return folder.toString();
  }
}
