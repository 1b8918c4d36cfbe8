package dev.footfall.runners;

import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The processes of a cluster, which are killed together. */
final class Daemons implements AutoCloseable {
  private final List<Launcher.Running> started = new ArrayList<>();

  /** Starts one, and waits until it says some text. */
  Launcher.Running start(Launcher command, String ready) throws IOException, InterruptedException {
    Launcher.Running daemon = command.start();
    started.add(daemon);
    await(daemon, ready);
    return daemon;
  }

  static void await(Launcher.Running daemon, String text) throws IOException, InterruptedException {
    Await.until(
        "it said " + text,
        daemon,
        ClusterSetup.PATIENCE,
        () -> (daemon.stdout() + daemon.stderr()).contains(text));
  }

  @Override
  public void close() throws IOException {
    for (Launcher.Running daemon : started) {
      daemon.close();
    }
  }
}
