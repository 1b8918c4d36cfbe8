package dev.footfall.testing.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.internal.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Runs a command as a process of its own, with dummy AWS keys and with the search for a cloud's
 * metadata service switched off. Immutable.
 */
public final class Launcher {
  /** The dummy AWS keys that every process is given. */
  public static final String ACCESS_KEY = "footfall-test";

  /** The secret of {@link #ACCESS_KEY}. */
  public static final String SECRET_KEY = "footfall-test-secret";

  private static final Map<String, String> SAFE_ENVIRONMENT =
      Map.of(
          "AWS_EC2_METADATA_DISABLED", "true",
          "AWS_REGION", "us-east-1",
          "AWS_ACCESS_KEY_ID", ACCESS_KEY,
          "AWS_SECRET_ACCESS_KEY", SECRET_KEY,
          "NO_GCE_CHECK", "true",
          "SPARK_LOCAL_IP", "127.0.0.1");

  /** How a process ended. {@code elapsed} runs from its start until its end was awaited. */
  public record Result(int status, String stdout, String stderr, Duration elapsed) {}

  private final List<String> command;
  private final Map<String, String> environment;
  private final Duration timeout;

  private Launcher(List<String> command, Map<String, String> environment, Duration timeout) {
    this.command = command;
    this.environment = environment;
    this.timeout = timeout;
  }

  /** {@code bin/footfall} in the checkout that the system property {@code footfall.root} names. */
  public static Launcher footfall() {
    return of(Checkout.root().resolve("bin/footfall").toString());
  }

  /** {@code java -jar}, on the Java that runs the caller. */
  public static Launcher jar(Path jar, String... jvmFlags) {
    List<String> arguments = new ArrayList<>(List.of(jvmFlags));
    arguments.addAll(List.of("-jar", jar.toString()));
    return of(Path.of(System.getProperty("java.home"), "bin", "java").toString())
        .withArguments(arguments);
  }

  /** Any program, with the arguments that come before those of each run. */
  public static Launcher of(String... command) {
    return new Launcher(List.of(command), SAFE_ENVIRONMENT, Duration.ofMinutes(10));
  }

  /** Adds arguments that come before those of each run. */
  public Launcher withArguments(List<String> arguments) {
    List<String> longer = new ArrayList<>(command);
    longer.addAll(arguments);
    return new Launcher(longer, environment, timeout);
  }

  /** Sets a variable, such as {@code JAVA_OPTS}. */
  public Launcher withEnvironment(String name, String value) {
    Map<String, String> changed = new HashMap<>(environment);
    changed.put(name, value);
    return new Launcher(command, changed, timeout);
  }

  /** How long to wait for a process before killing it and failing; ten minutes by default. */
  public Launcher withTimeout(Duration timeout) {
    return new Launcher(command, environment, timeout);
  }

  /** Runs to the end, whatever the exit status. */
  public Result run(String... arguments) throws IOException, InterruptedException {
    try (Running running = start(arguments)) {
      return running.await();
    }
  }

  /** Starts the process and returns at once. */
  public Running start(String... arguments) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(withArguments(List.of(arguments)).command);
    // The developer's own profile, session or endpoint must not reach a test.
    builder.environment().keySet().removeIf(name -> name.startsWith("AWS_"));
    builder.environment().putAll(environment);
    return new Running(builder, timeout);
  }

  @Override
  public String toString() {
    return String.join(" ", command);
  }

  /** A started process. Closing it kills it, and discards its output. */
  public static final class Running implements AutoCloseable {
    private final Path stdout = Files.createTempFile("footfall-", ".out");
    private final Path stderr = Files.createTempFile("footfall-", ".err");
    private final long startNanos = System.nanoTime();
    private final Duration timeout;
    private final Process process;

    private Running(ProcessBuilder builder, Duration timeout) throws IOException {
      this.timeout = timeout;
      try {
        process = builder.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
      } catch (IOException e) {
        discardOutput();
        throw e;
      }
      process.getOutputStream().close();
    }

    public boolean isAlive() {
      return process.isAlive();
    }

    /** Standard output so far. */
    public String stdout() throws IOException {
      return new String(Files.readAllBytes(stdout), UTF_8);
    }

    /** Standard error so far. */
    public String stderr() throws IOException {
      return new String(Files.readAllBytes(stderr), UTF_8);
    }

    /** Waits for the end. */
    public Result await() throws IOException, InterruptedException {
      if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS)) {
        kill();
        throw new IOException("Killed after " + timeout + ", having written:\n" + stderr());
      }
      Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
      return new Result(process.exitValue(), stdout(), stderr(), elapsed);
    }

    /** Sends SIGTERM, and waits for the end. */
    public Result stop() throws IOException, InterruptedException {
      process.destroy();
      return await();
    }

    /** Does {@code kill -9} to the process and to those it started, and waits for it to go. */
    public void kill() {
      List<ProcessHandle> descendants =
          process.isAlive() ? process.descendants().toList() : List.of();
      process.destroyForcibly();
      descendants.forEach(ProcessHandle::destroyForcibly);
      process.onExit().join();
    }

    @Override
    public void close() throws IOException {
      kill();
      discardOutput();
    }

    private void discardOutput() throws IOException {
      Files.deleteIfExists(stdout);
      Files.deleteIfExists(stderr);
    }
  }
}
