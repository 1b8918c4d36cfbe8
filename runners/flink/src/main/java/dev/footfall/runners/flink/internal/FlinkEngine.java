package dev.footfall.runners.flink.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.pipelines.internal.Engine;
import dev.footfall.pipelines.internal.StreamEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Flink: embedded and on loopback, unless a master is named or {@code flink run} is the caller. */
public final class FlinkEngine implements Engine {
  // Embedded Flink has 128 MB for its sorts unless told otherwise, and listens on every interface.
  private static final String EMBEDDED_SETTINGS =
      """
      rest.address: 127.0.0.1
      rest.bind-address: 127.0.0.1
      jobmanager.bind-host: 127.0.0.1
      taskmanager.bind-host: 127.0.0.1
      taskmanager.memory.managed.size: 256mb
      """;

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public void setDefaults(CommandLine flags) throws IOException {
    boolean embedded = ownsTheJvm() && flags.get("flinkMaster").orElse("[auto]").startsWith("[");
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
  public boolean ownsTheJvm() {
    return StreamExecutionEnvironment.areExplicitEnvironmentsAllowed();
  }

  @Override
  public StreamEngine streaming() {
    return new FlinkStreaming(ownsTheJvm());
  }
}
