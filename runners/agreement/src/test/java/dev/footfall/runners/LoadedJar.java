package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Runs the direct runner's jar in this JVM, which saves seconds where no process is needed. */
final class LoadedJar {
  private static final ClassLoader LOADER = load();

  private LoadedJar() {}

  private static ClassLoader load() {
    Path jar = Checkout.thinJar("runners/direct");
    try {
      return new URLClassLoader(
          new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Launcher.Result run(List<String> arguments) throws ReflectiveOperationException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Instant start = Instant.now();
    ClassLoader own = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(LOADER);
    try {
      Object status =
          LOADER
              .loadClass("dev.footfall.pipelines.Footfall")
              .getMethod("run", List.class, PrintStream.class, PrintStream.class)
              .invoke(
                  null,
                  arguments,
                  new PrintStream(out, true, UTF_8),
                  new PrintStream(err, true, UTF_8));
      return new Launcher.Result(
          (int) status,
          out.toString(UTF_8),
          err.toString(UTF_8),
          Duration.between(start, Instant.now()));
    } finally {
      Thread.currentThread().setContextClassLoader(own);
    }
  }
}
