package dev.footfall.testing;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LauncherTest {
  private static final Launcher SHELL = Launcher.of("sh", "-c");

  @Test
  void capturesTheStatusAndBothStreams() throws Exception {
    Launcher.Result result =
        SHELL.withEnvironment("WORD", "oops").run("echo $AWS_REGION; echo $WORD >&2; exit 2");
    assertThat(result.status(), is(2));
    assertThat(result.stdout(), is("us-east-1\n"));
    assertThat(result.stderr(), is("oops\n"));
  }

  @Test
  void killsWithSignalNine() throws Exception {
    try (Launcher.Running running = SHELL.start("exec sleep 600")) {
      running.kill();
      assertThat(running.await().status(), is(128 + 9));
    }
  }

  @Test
  void givesUpOnAProcessThatDoesNotEnd() {
    assertThrows(IOException.class, () -> SHELL.withTimeout(Duration.ZERO).run("exec sleep 600"));
  }
}
