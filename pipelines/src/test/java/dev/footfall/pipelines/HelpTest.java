package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.stringContainsInOrder;

import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** {@code --help}. */
class HelpTest {
  @Test
  void analyzeHasItsMostNeededFlagsFirstAndTheOthersBySubject() {
    assertThat(
        help("analyze"),
        stringContainsInOrder(
            "Example:",
            "Most needed:\n  --input ",
            "--output",
            "Sessions:",
            "--sessionGap",
            "Kafka:",
            "--stopAtEnd"));
  }

  @Test
  void everyCommandHasASubjectAndDescribesItsOwnInput() {
    String overview = CommandResult.of(List.of("--help")).out();
    List<String> commands =
        Pattern.compile("(?m)^  (\\w+) ")
            .matcher(overview)
            .results()
            .map(found -> found.group(1))
            .toList();

    assertThat(overview, not(containsString("Other commands")));
    assertThat(commands, hasItem("funnel"));
    for (String command : commands) {
      assertThat(help(command), containsString("Most needed:\n  --input "));
      assertThat(help(command), not(containsString("What the command reads")));
    }
  }

  private static String help(String command) {
    return CommandResult.of(List.of(command, "--help")).out();
  }
}
