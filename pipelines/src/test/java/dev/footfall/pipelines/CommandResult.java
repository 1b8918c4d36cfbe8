package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** How a command that ran in this JVM ended. */
record CommandResult(int status, String out, String err) {
  static CommandResult of(String command, Path input, Path output, String... flags) {
    List<String> arguments =
        new ArrayList<>(List.of(command, "--input=" + input, "--output=" + output));
    arguments.addAll(List.of(flags));
    return of(arguments);
  }

  static CommandResult of(List<String> arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int status =
        Footfall.run(
            arguments, new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    return new CommandResult(status, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Runs a command that must succeed, and gives its output folder. */
  static OutputFolder output(String command, Path input, Path output, String... flags) {
    of(command, input, output, flags).summary();
    return OutputFolder.of(output);
  }

  /** Each row of a query as its values with spaces between, numbers with no trailing zeros. */
  static List<String> lines(OutputFolder folder, String sql) {
    return folder.query(sql).stream()
        .map(
            row -> row.values().stream().map(CommandResult::plain).collect(Collectors.joining(" ")))
        .toList();
  }

  /** What a command that must have succeeded printed, with single spaces. */
  String summary() {
    assertThat(err, status, is(0));
    return out.replaceAll("\\s+", " ");
  }

  /** What a command that must have exited 2 said. */
  String refusal() {
    assertThat(out + err, status, is(2));
    return err;
  }

  private static String plain(Object value) {
    return value instanceof Number
        ? new BigDecimal(value.toString()).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
