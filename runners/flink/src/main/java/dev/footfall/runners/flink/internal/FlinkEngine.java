package dev.footfall.runners.flink.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.pipelines.internal.Engine;
import dev.footfall.pipelines.internal.Failure;
import dev.footfall.pipelines.internal.StreamEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.runtime.client.DuplicateJobSubmissionException;
import org.apache.flink.util.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Flink: embedded and on loopback, unless a master is named or Flink itself is the caller. */
public final class FlinkEngine implements Engine {
  // Embedded Flink has 128 MB for its sorts unless told otherwise, listens on every interface,
  // and compresses blocks that are compressed already.
  private static final String EMBEDDED_SETTINGS =
      """
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.memory.managed.size: 256mb
      taskmanager.network.compression.codec: NONE
      """;

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public void setDefaults(CommandLine flags) throws IOException {
    boolean embedded =
        FlinkHost.find().isEmpty() && flags.get("flinkMaster").orElse("[auto]").startsWith("[");
    if (embedded) {
      flags.setDefault("parallelism", Integer.toString(Runtime.getRuntime().availableProcessors()));
    }
    if (embedded && flags.get("flinkConfDir").isEmpty()) {
      Path folder = Files.createTempDirectory("footfall-flink-");
      folder.toFile().deleteOnExit();
      Files.writeString(folder.resolve("config.yaml"), EMBEDDED_SETTINGS).toFile().deleteOnExit();
      flags.set("flinkConfDir", folder.toString());
    }
  }

  @Override
  public void exit(@Nullable Failure failure) {
    FlinkHost host = FlinkHost.find().orElse(null);
    if (host == null || (host.kind() == FlinkHost.Kind.CLIENT && failure != null)) {
      Engine.super.exit(failure);
    } else if (failure != null) {
      // An application counts this cause as a success, though the batch may not be committed.
      throw ExceptionUtils.findThrowable(failure.thrown(), DuplicateJobSubmissionException.class)
              .isPresent()
          ? new IllegalStateException(
              "footfall: This job id has run before. Start the application under a new one.")
          : failure.toException();
    } else if (host.kind() != FlinkHost.Kind.CLIENT) {
      host.submitAJobIfNone();
    }
  }

  @Override
  public StreamEngine streaming() {
    return new FlinkStreaming(FlinkHost.find().orElse(null));
  }
}
