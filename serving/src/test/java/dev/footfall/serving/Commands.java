package dev.footfall.serving;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThanOrEqualTo;

import dev.footfall.pipelines.Footfall;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.stream.Stream;

/** Runs commands in this JVM. */
final class Commands {
  private Commands() {}

  /** What a command that must succeed printed, with single spaces. */
  static String succeed(Object... arguments) {
    return run(0, arguments).replaceAll("\\s+", " ").strip();
  }

  /** The same, as it was printed. */
  static String print(Object... arguments) {
    return run(0, arguments);
  }

  /** What a command that must exit 2 said. */
  static String refusal(Object... arguments) {
    String message = run(2, arguments);
    assertThat(message, message.lines().count(), lessThanOrEqualTo(2L));
    return message;
  }

  private static String run(int expected, Object... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Footfall.run(
            Stream.of(arguments).map(Object::toString).toList(),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    assertThat(out.toString(UTF_8) + err.toString(UTF_8), status, is(expected));
    return (expected == 0 ? out : err).toString(UTF_8);
  }

  /** The answer for a count that is exact. */
  static String exactly(Object size) {
    return "{\"size\":%s,\"low\":%<s,\"high\":%<s}".formatted(size);
  }
}
