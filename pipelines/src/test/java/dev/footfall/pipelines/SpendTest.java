package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Cost that is known only by campaign and day. */
class SpendTest {
  private static final String COSTS =
      "SELECT day(date), campaign, clicks, cost FROM campaigns ORDER BY ALL";

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void start() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void dailyFilesOfSpendGiveWhatOneFileDoes() throws IOException {
    StringBuilder all = new StringBuilder();
    for (int day = 1; day <= 6; day++) {
      // The third day has no event, and no day has one of the radio.
      String rows =
          "2026-03-0%d,spring,2%n2026-03-0%1$d,radio,%1$d%n2026-03-0%1$d,spring,3%n".formatted(day);
      all.append(rows);
      if (day != 3) {
        deliver(day);
      }
      daily.analyze(spend(rows)).summary();
    }
    OutputFolder once =
        CommandResult.output(
            "analyze", daily.inbox(), folder.resolve("once"), spend(all.toString()));

    assertThat(
        lines(once, COSTS),
        hasItems("1 radio 0 1", "1 spring 10 6", "3 spring 0 5", "6 radio 0 6"));
    assertThat(lines(once, COSTS), hasSize(12));
    assertThat(daily.tables(), hasSameTablesAs(once));
  }

  @Test
  void newFiguresForASettledDayNeedARebuildAndOutliveLaterOnes() throws IOException {
    for (int day = 1; day <= 5; day++) {
      deliver(day);
      daily.analyze().summary();
    }
    daily.analyze(spend("2026-03-05,spring,7\n")).summary();
    assertThat(
        daily.analyze(spend("2026-03-02,spring,4\n")).refusal(),
        containsString("2026-03-02, which"));
    assertThat(
        daily.analyze(spend("2026-03-02,spring,4\n"), "--rebuild").summary(),
        containsString("state after run"));
    Files.delete(folder.resolve("spend.csv"));
    daily.forget(List.of("v0")).summary();
    daily.analyze("--rebuild", "--sessionGap=1h").summary();

    assertThat(
        lines(daily.tables(), COSTS),
        contains(
            "1 spring 9 0.9",
            "2 spring 9 4.9",
            "3 spring 9 0.9",
            "4 spring 9 0.9",
            "5 spring 9 7.9"));
  }

  @Test
  void aFileThatIsCorrectedInPlaceOrMovedToAnotherAccountIsCountedOnce() throws IOException {
    String costs = "SELECT account, campaign, cost FROM campaigns ORDER BY ALL";
    deliver(1);
    daily.analyze(spend("2026-03-01,sprng,5\n")).summary();
    daily.analyze(spend("2026-03-01,spring,5\n")).summary();
    assertThat(lines(daily.tables(), costs), contains("default spring 6"));
    daily.analyze("--rebuild", "--account=shop").summary();
    assertThat(lines(daily.tables(), costs), contains("shop spring 6"));

    Path radio =
        Files.writeString(folder.resolve("radio.csv"), "date,campaign,cost\n2026-03-01,radio,2\n");
    daily.analyze("--spend=" + radio).summary();
    assertThat(lines(daily.tables(), costs), contains("shop radio 2", "shop spring 6"));
    Path rates =
        Files.writeString(folder.resolve("rates.csv"), "date,currency,rate\n2026-03-01,USD,2\n");
    assertThat(
        daily.analyze("--rebuild", "--currency=EUR", "--rates=" + rates).refusal(),
        containsString("keeps the spend of 2026-03-01 in USD"));
  }

  @Test
  void aSpreadsheetsFileIsReadAndConverted() throws IOException {
    deliver(1);
    Path file =
        Files.writeString(
            folder.resolve("export.csv"),
            "Spend report\r\n\r\nCost;Campaign;Date\r\n1.200,50 €;spring;1 Mar 2026\r\n");
    Path rates =
        Files.writeString(folder.resolve("rates.csv"), "date,currency,rate\n2026-03-01,EUR,2\n");

    assertThat(daily.analyze("--spend=" + file).refusal(), containsString("EUR and USD"));
    daily.analyze("--spend=" + file, "--currency=USD", "--rates=" + rates).summary();
    assertThat(lines(daily.tables(), COSTS), contains("1 spring 10 2402"));
  }

  @Test
  void spendThatCannotBePlacedIsRefused() throws IOException {
    deliver(1);
    assertThat(
        daily.analyze(spend("2026-03-01,spring,much\n")).refusal(), containsString("On line 2 of"));
    assertThat(
        daily.analyze(spend("2026-03-01,,5\n")).refusal(), containsString("campaign is empty"));
    Files.writeString(
        daily.inbox().resolve("other.csv"), "visitor_id,event_time,account\nv,2026-03-01,other\n");
    assertThat(
        daily.analyze(spend("2026-03-01,spring,5\n")).refusal(),
        containsString("Add a column named account"));
  }

  private void deliver(int day) throws IOException {
    Files.writeString(
        daily.inbox().resolve(day + ".csv"),
        IntStream.range(0, 10)
            .mapToObj(id -> "v%d,2026-03-0%dT20:00:00Z,click,spring,0.1,USD%n".formatted(id, day))
            .collect(
                Collectors.joining("", "visitor_id,event_time,kind,campaign,cost,currency\n", "")));
  }

  private String spend(String rows) throws IOException {
    return "--spend="
        + Files.writeString(folder.resolve("spend.csv"), "date,campaign,cost\n" + rows);
  }
}
