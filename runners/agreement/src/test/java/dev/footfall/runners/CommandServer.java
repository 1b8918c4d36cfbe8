package dev.footfall.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.testing.internal.Checkout;
import dev.footfall.testing.internal.process.Await;
import dev.footfall.testing.internal.process.Launcher;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.stream.Stream;

/**
 * One JVM that runs the commands of many scripts, each of which would spend seconds on starting its
 * own. It is a process apart from the tests' since it needs the scripts' working folder.
 */
final class CommandServer implements AutoCloseable {
  // What needs other jars, or runs until it is stopped, goes to the launcher.
  private static final String FUNCTION =
      """
      bin/footfall() {
        case "$*" in
          serve* | *--runner* | *--rules* | *kafka://*) command bin/footfall "$@"; return ;;
        esac
        local status
        {
          printf '%%s\\0' $# "$@" >&3
          read -r status <&3
          cat <&3
        } 3<>/dev/tcp/127.0.0.1/%s
        return "$status"
      }
      """;

  private final Launcher.Running process;

  CommandServer(Path folder) throws IOException {
    process =
        Launcher.of("env", "--chdir=" + folder, System.getProperty("java.home") + "/bin/java")
            .start(
                QuickStart.JVM_FLAG,
                "-XX:+UseParallelGC",
                "-Xmx1g",
                "-Dorg.slf4j.simpleLogger.defaultLogLevel=error",
                "-cp",
                "%s:%s:%s"
                    .formatted(
                        Checkout.thinJar("runners/direct"),
                        Checkout.thinJar("serving"),
                        TestClasses.folder()),
                CommandServer.class.getName());
  }

  /** Bash that makes the rest of a script send its calls of {@code bin/footfall} here. */
  String function() throws IOException, InterruptedException {
    Await.until("it named its port", process, () -> process.stdout().contains("\n"));
    return FUNCTION.formatted(process.stdout().lines().findFirst().orElseThrow());
  }

  /** The standard error of every command so far. */
  String stderr() throws IOException {
    return process.stderr();
  }

  @Override
  public void close() throws IOException {
    process.close();
  }

  /** Takes a count and so many arguments, and answers with the status and the output. */
  public static void main(String[] none) throws IOException, ReflectiveOperationException {
    Method run =
        Class.forName("dev.footfall.pipelines.Footfall")
            .getMethod("run", List.class, PrintStream.class, PrintStream.class);
    try (ServerSocket server = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      System.out.println(server.getLocalPort());
      while (true) {
        try (Socket script = server.accept()) {
          Scanner words = new Scanner(script.getInputStream(), UTF_8).useDelimiter("\0");
          List<String> arguments = Stream.generate(words::next).limit(words.nextInt()).toList();
          ByteArrayOutputStream out = new ByteArrayOutputStream();
          Object status =
              run.invoke(null, arguments, new PrintStream(out, true, UTF_8), System.err);
          script.getOutputStream().write((status + "\n" + out.toString(UTF_8)).getBytes(UTF_8));
        }
      }
    }
  }
}
