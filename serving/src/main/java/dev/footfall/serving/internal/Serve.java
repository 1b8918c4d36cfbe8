package dev.footfall.serving.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.options.ServeOptions;
import dev.footfall.options.internal.ServeSettings;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.pipelines.internal.ServingCommand;
import dev.footfall.serving.internal.api.Api;
import dev.footfall.serving.internal.api.Tokens;
import dev.footfall.serving.internal.server.Server;
import java.io.IOException;
import java.util.concurrent.CountDownLatch;
import org.apache.beam.sdk.options.PipelineOptions;

/** Serves until the process is told to end, or the calling thread is interrupted. */
public final class Serve implements ServingCommand.Work {
  @Override
  public String name() {
    return "serve";
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    ServeOptions options = all.as(ServeOptions.class);
    ServeSettings settings = ServeSettings.of(options);
    Tokens tokens =
        options.getTokens() == null ? Tokens.NONE : Tokens.read(options.getTokens(), Api.NAMES);
    Server server = new Server(Stores.open(options, settings.refresh()), tokens, settings);
    Thread onSignal =
        new Thread(
            () -> {
              // To be told to end is how a server finishes, so the status is not that of the
              // signal.
              Runtime.getRuntime().halt(stop(server, console) ? 0 : 1);
            });
    Runtime.getRuntime().addShutdownHook(onSignal);
    console.print("Serving at " + String.join(" and ", server.addresses()));
    try {
      new CountDownLatch(1).await();
    } catch (InterruptedException e) {
      Runtime.getRuntime().removeShutdownHook(onSignal);
      stop(server, console);
      Thread.currentThread().interrupt();
    }
  }

  @CanIgnoreReturnValue
  private static boolean stop(Server server, Console console) {
    try {
      server.close();
      console.progress("Stopped.");
      return true;
    } catch (IOException e) {
      console.error(String.valueOf(e.getMessage()));
      return false;
    }
  }
}
