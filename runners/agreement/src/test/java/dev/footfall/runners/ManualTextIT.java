package dev.footfall.runners;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItem;

import com.google.common.base.CharMatcher;
import dev.footfall.testing.internal.Checkout;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The manual's links, flags and Java agree with the project. */
class ManualTextIT {
  private static final Pattern FLAG = Pattern.compile("(?<![\\w-])--(\\w+)");
  private static final Pattern HELP_ENTRY = Pattern.compile("(?m)^  (?:--)?(?!footfall )(\\w+) ");
  private static final Pattern CALL = Pattern.compile("bin/footfall ([a-z]+)( [^`\\n|#]*)");

  @ParameterizedTest
  @MethodSource("dev.footfall.runners.ManualPage#all")
  void linksLeadToFilesAndHeadings(ManualPage page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : page.links) {
      URI target = page.file.toUri().resolve(link);
      if (target.getScheme().equals("file")) {
        Path file = Path.of(target.getPath());
        if (!Files.exists(file)
            || (target.getFragment() != null
                && !new ManualPage(file).anchors.contains(target.getFragment()))) {
          broken.add(link);
        }
      }
    }
    assertThat(broken, empty());
  }

  @Test
  void javaIsQuotedFromCodeThatCompiles() throws IOException {
    StringBuilder sources = new StringBuilder();
    for (String module :
        List.of(
            "examples/src",
            "examples/standalone/src",
            "engine/src/main/java/dev/footfall/engine",
            "snowplow/src/test")) {
      try (Stream<Path> files = Files.walk(Checkout.root().resolve(module))) {
        for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
          sources.append(CharMatcher.whitespace().removeFrom(Files.readString(file)));
        }
      }
    }
    List<String> unmatched =
        ManualPage.all().stream()
            .flatMap(page -> page.blocks.stream())
            .filter(block -> block.getInfo().equals("java"))
            .map(FencedCodeBlock::getLiteral)
            .filter(code -> sources.indexOf(CharMatcher.whitespace().removeFrom(code)) < 0)
            .toList();
    assertThat(unmatched, empty());
  }

  @Test
  void everyCommandsFlagsAreInTheManual() throws Exception {
    Set<String> shown = new HashSet<>();
    ManualPage.all().forEach(page -> shown.addAll(matches(FLAG, page.text)));
    List<String> commands = listed("--help");
    assertThat(commands, hasItem("analyze"));
    for (String command : commands) {
      assertThat(
          command,
          listed(command, "--help").stream().filter(flag -> !shown.contains(flag)).toList(),
          empty());
    }
  }

  /** Also for the commands that no test can run as they stand. */
  @ParameterizedTest
  @MethodSource("dev.footfall.runners.ManualPage#all")
  void commandsAreShownWithFlagsThatTheyHave(ManualPage page) throws Exception {
    Set<String> unknown = new TreeSet<>();
    for (Matcher call = CALL.matcher(page.text.replace("\\\n", " ")); call.find(); ) {
      List<String> known = new ArrayList<>(listed(call.group(1), "--help"));
      known.addAll(List.of("help", "endpoint", "flinkMaster", "sparkMaster", "parallelism"));
      matches(FLAG, call.group(2)).stream()
          .filter(flag -> !known.contains(flag))
          .forEach(unknown::add);
    }
    assertThat(unknown, empty());
  }

  private static List<String> listed(String... arguments) throws Exception {
    return matches(HELP_ENTRY, FaultScenarios.outputOf(LoadedJar.run(List.of(arguments))));
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
