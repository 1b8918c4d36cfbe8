package dev.footfall.runners;

import dev.footfall.testing.internal.process.Debugger;
import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;

/** A process that is held still as it enters a method. Closing it kills it. */
record Paused(Debugger debugger, Launcher.Running run) implements AutoCloseable {
  /** Starts a command, and lets it run to the given call of a method, counted from 1. */
  static Paused at(Launcher command, String type, String method, int call)
      throws IOException, InterruptedException {
    Debugger debugger = Debugger.pausingAt(type + "#" + method);
    Launcher debugged =
        command.withEnvironment("JAVA_OPTS", QuickStart.JVM_FLAG + " " + debugger.jvmFlag());
    Paused paused = new Paused(debugger, debugged.start());
    try {
      debugger.runTo(method, call);
      return paused;
    } catch (IOException e) {
      try (paused) {
        throw new IOException(paused.run.stdout() + paused.run.stderr(), e);
      }
    }
  }

  Launcher.Result finish() throws IOException, InterruptedException {
    debugger.finish();
    return run.await();
  }

  @Override
  public void close() throws IOException {
    try (debugger) {
      run.close();
    }
  }
}
