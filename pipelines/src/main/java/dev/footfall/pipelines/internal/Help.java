package dev.footfall.pipelines.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.io.Resources;
import dev.footfall.options.StreamOptions;
import dev.footfall.options.internal.CommandLine;
import dev.footfall.options.internal.FlagGroup;
import dev.footfall.options.internal.Kept;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.beam.sdk.options.Description;
import org.apache.commons.text.WordUtils;

/** The text of {@code --help}, made from the commands' own options. */
public final class Help {
  private static final int NAME_WIDTH = 22;
  private static final int TEXT_WIDTH = 76;
  private static final ImmutableMap<String, String> SUBJECTS =
      ImmutableMap.of(
          "Start here", "analyze report generate",
          "Ask the tables", "funnel retention paths visitors uniques serve publish",
          "Keep a folder", "forget compact expire status",
          "Products", "crawl recommend",
          "Raw events", "extract enrich ingest");

  private Help() {}

  public static boolean isAskedBy(String argument) {
    return argument.equals("--help") || argument.equals("-h") || argument.startsWith("--help=");
  }

  public static String version() throws IOException {
    return "footfall "
        + Resources.toString(Resources.getResource(Help.class, "version.txt"), UTF_8).strip();
  }

  public static String overview(List<Command<?>> commands) {
    Map<String, String> entries = new LinkedHashMap<>();
    commands.forEach(command -> entries.put(command.name(), command.summary()));
    return "Usage: footfall COMMAND [--flag=value ...]\n"
        + grouped("", entries, SUBJECTS, "Other commands")
        + "\nfootfall COMMAND --help lists a command's flags, and footfall --version gives the version.";
  }

  public static String of(Command<?> command) {
    Map<String, String> flags = new TreeMap<>();
    for (Method method : command.options().getMethods()) {
      Description description = method.getAnnotation(Description.class);
      if (description != null && method.getDeclaringClass().getName().startsWith("dev.footfall.")) {
        flags.put(CommandLine.flagOf(method), withDefault(description.value(), method));
      }
    }
    if (command.usesRunner()) {
      flags.put(
          "runner",
          "direct, flink or spark. Default: direct"
              + (StreamOptions.class.isAssignableFrom(command.options())
                  ? "; for Kafka, flink"
                  : "")
              + ". Beam's flags, such as --flinkMaster, --sparkMaster and --endpoint, work too.");
    }
    Map<String, String> groups = new LinkedHashMap<>();
    for (Class<?> options : Lists.asList(command.options(), command.options().getInterfaces())) {
      for (FlagGroup group : options.getAnnotationsByType(FlagGroup.class)) {
        groups.put(group.title(), group.flags());
      }
    }
    return ("footfall %s: %s\n\nExample:\n  footfall %s %s\n"
                .formatted(command.name(), command.summary(), command.name(), command.example())
            + grouped("--", flags, groups, "Other flags"))
        .stripTrailing();
  }

  /** Lists each entry under the first title that names it, and the rest under a last title. */
  private static String grouped(
      String prefix, Map<String, String> entries, Map<String, String> groups, String lastTitle) {
    Map<String, String> left = new LinkedHashMap<>(entries);
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, String> group : groups.entrySet()) {
      List<String> names =
          Splitter.on(' ').splitToStream(group.getValue()).filter(left::containsKey).toList();
      text.append(
          section(
              group.getKey(),
              prefix,
              Maps.toMap(names, name -> requireNonNull(entries.get(name)))));
      names.forEach(left::remove);
    }
    return text + section(lastTitle, prefix, left);
  }

  private static String section(String title, String prefix, Map<String, String> entries) {
    StringBuilder text = new StringBuilder();
    entries.forEach((name, description) -> text.append(entry(prefix + name, description)));
    return entries.isEmpty() ? "" : "\n" + title + ":\n" + text;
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
