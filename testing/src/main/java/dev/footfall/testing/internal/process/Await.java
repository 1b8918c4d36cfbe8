package dev.footfall.testing.internal.process;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;

/** Waits for something that another process does. */
public final class Await {
  private static final Duration LONGEST = Duration.ofMinutes(3);

  private Await() {}

  /** A question that may have to read a file. */
  public interface Condition {
    boolean holds() throws IOException;
  }

  /** Returns once a condition holds; fails if a process that should bring it about ends first. */
  public static void until(String what, Launcher.Running process, Condition condition)
      throws IOException, InterruptedException {
    until(what, process, LONGEST, condition);
  }

  /** The same, for what may take longer than three minutes. */
  public static void until(
      String what, Launcher.Running process, Duration longest, Condition condition)
      throws IOException, InterruptedException {
    Instant deadline = Instant.now().plus(longest);
    for (boolean alive = process.isAlive(); !condition.holds(); alive = process.isAlive()) {
      if (!alive || Instant.now().isAfter(deadline)) {
        throw new IOException(
            "Waited in vain until "
                + what
                + ". The process wrote:\n"
                + process.stdout()
                + process.stderr());
      }
      Thread.sleep(50);
    }
  }
}
