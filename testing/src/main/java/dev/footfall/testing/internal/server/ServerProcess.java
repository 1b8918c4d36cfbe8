package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A server's process, which is killed when the JVM ends if it has not been closed. */
final class ServerProcess implements AutoCloseable {
  private final Thread killOnExit = new Thread(this::killQuietly);
  private volatile Launcher.@Nullable Running process;

  ServerProcess() {
    Runtime.getRuntime().addShutdownHook(killOnExit);
  }

  /** Starts a command in place of any that runs. */
  Launcher.Running restart(Launcher command) throws IOException {
    kill();
    Launcher.Running running = command.start();
    process = running;
    return running;
  }

  /** Stops it abruptly, as {@code kill -9} does. */
  void kill() throws IOException {
    Launcher.Running running = process;
    process = null;
    if (running != null) {
      running.close();
    }
  }

  @Override
  public void close() throws IOException {
    Runtime.getRuntime().removeShutdownHook(killOnExit);
    kill();
  }

  private void killQuietly() {
    Launcher.Running running = process;
    if (running != null) {
      running.kill();
    }
  }
}
