package dev.footfall.pipelines.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.io.Resources;
import dev.footfall.options.internal.CommandLine;
import dev.footfall.options.internal.Kept;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.options.Description;
import org.apache.commons.text.WordUtils;

/** The text of {@code --help}, made from the commands' own options. */
public final class Help {
  private static final int NAME_WIDTH = 22;
  private static final int TEXT_WIDTH = 76;
  private static final List<String> FIRST = List.of("output", "input");

  private Help() {}

  public static boolean isAskedBy(String argument) {
    return argument.equals("--help") || argument.equals("-h") || argument.startsWith("--help=");
  }

  public static String version() throws IOException {
    return "footfall "
        + Resources.toString(Resources.getResource(Help.class, "version.txt"), UTF_8).strip();
  }

  public static String overview(List<Command<?>> commands) {
    StringBuilder text = new StringBuilder("Usage: footfall COMMAND [--flag=value ...]\n\n");
    commands.forEach(command -> text.append(entry(command.name(), command.summary())));
    return text
        + "\nfootfall COMMAND --help lists a command's flags, and footfall --version gives the version.";
  }

  public static String of(Command<?> command) {
    Map<String, String> flags =
        new TreeMap<>(
            Comparator.comparingInt((String flag) -> -FIRST.indexOf(flag))
                .thenComparing(flag -> flag));
    for (Method method : command.options().getMethods()) {
      Description description = method.getAnnotation(Description.class);
      if (description != null && method.getDeclaringClass().getName().startsWith("dev.footfall.")) {
        flags.put(CommandLine.flagOf(method), withDefault(description.value(), method));
      }
    }
    StringBuilder text =
        new StringBuilder("footfall " + command.name() + ": " + command.summary() + "\n\n");
    flags.forEach((flag, description) -> text.append(entry("--" + flag, description)));
    if (command.usesRunner()) {
      text.append(
          entry(
              "--runner",
              "direct, flink or spark. Default: direct; for Kafka, flink. Beam's flags, such as --flinkMaster, --sparkMaster and --endpoint, work too."));
    }
    return text + "\nExample:\n  footfall " + command.name() + " " + command.example();
  }

  /** A description may word its own default. */
  private static String withDefault(String description, Method getter) {
    Kept kept = getter.getAnnotation(Kept.class);
    return kept == null || kept.byDefault().isEmpty() || description.contains("Default:")
        ? description
        : description + " Default: " + kept.byDefault() + ".";
  }

  private static String entry(String name, String description) {
    return Strings.padEnd("  " + name + " ", NAME_WIDTH, ' ')
        + WordUtils.wrap(description, TEXT_WIDTH, "\n" + " ".repeat(NAME_WIDTH), false)
        + "\n";
  }
}
