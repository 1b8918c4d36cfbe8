package dev.footfall.testing.internal.server;

import dev.footfall.testing.internal.process.Launcher;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What {@code bin/stream-demo} runs: a broker, a stream, a crash and a recovery. */
public final class StreamDemo {
  private static final int HITS = 20_000;

  private StreamDemo() {}

  /** Takes a new folder to work in. */
  public static void main(String[] args) throws IOException, InterruptedException {
    Path folder = Path.of(args[0]);
    System.out.println("Starting a Kafka broker on this machine.");
    try (KafkaServer kafka = KafkaServer.start(folder.resolve("kafka"))) {
      String topic = kafka.address("hits");
      String header = "--header=" + folder.resolve("column_headers.tsv");
      List<String> analyze =
          List.of(
              "analyze",
              "--input=" + topic,
              header,
              "--output=" + folder.resolve("tables"),
              "--checkpointDir=" + folder.resolve("checkpoints"),
              "--flushInterval=2s");

      show(List.of("generate", "--output=" + topic, header, "--hits=" + HITS), "");
      show(analyze, "lag 0,");
      System.out.println("(killed, as if by a crash)");
      show(
          List.of(
              "generate",
              "--output=" + topic,
              header,
              "--hits=" + HITS,
              "--firstDay=2026-03-04",
              "--seed=2"),
          "");
      show(Stream.concat(analyze.stream(), Stream.of("--stopAtEnd")).toList(), "");
    }
  }

  /** Shows a command and its output, until it ends or, if some text is given, says that. */
  private static void show(List<String> arguments, String enough)
      throws IOException, InterruptedException {
    System.out.println("\n$ bin/footfall " + String.join(" ", arguments));
    try (Launcher.Running command = Launcher.footfall().withArguments(arguments).start()) {
      int shown = 0;
      for (boolean alive = true; alive; Thread.sleep(200)) {
        alive = command.isAlive();
        String said = command.stderr();
        System.out.print(said.substring(shown));
        shown = said.length();
        if (!enough.isEmpty() && said.contains(enough)) {
          return;
        }
      }
      Launcher.Result result = command.await();
      System.out.print(result.stdout());
      if (result.status() != 0) {
        System.exit(result.status());
      }
    }
  }
}
