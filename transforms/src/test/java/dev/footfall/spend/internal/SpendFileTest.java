package dev.footfall.spend.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import dev.footfall.source.UnusableInputException;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The file that a user gives, and the one that a folder keeps. */
class SpendFileTest {
  @TempDir Path folder;

  @Test
  void totalsAreNotAddedToWhatTheySum() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("spend.csv"),
            """
            date,campaign,cost
            2026-03-01,radio,1.50
            2026-03-01,spring,2
            2026-03-01,Total,3.50
            2026-03-02,spring,4
            2026-03-02,Total,9
            Total: Account,--,16.50
            ,Grand total,16.50
            """);
    List<String> warnings = new ArrayList<>();

    Spend spend = new SpendFile(file.toString(), "shop", "UTF-8", null).read(warnings::add).spend();

    assertThat(
        lines(spend),
        contains(
            "shop 2026-03-01 radio 1.5",
            "shop 2026-03-01 spring 2",
            "shop 2026-03-02 Total 9",
            "shop 2026-03-02 spring 4"));
    assertThat(warnings, contains(containsString("3 in all")));
  }

  /** Its second path gave spring a new cost. Never rewrite the file: add one for a new version. */
  @Test
  void aStateFileOfVersion1IsRead() throws IOException {
    KeptSpend kept =
        KeptSpend.read(Files.write(folder.resolve("spend.state"), version1()).toString());

    assertThat(
        lines(kept.figures()),
        contains(
            "blog 2026-03-02 été -0.000001",
            "shop 2026-03-01 radio 1200.5",
            "shop 2026-03-01 spring 7"));
    Spend corrected =
        new Spend(
            Map.of(
                new Totals.AccountDay("shop", (int) LocalDate.of(2026, 3, 1).toEpochDay()),
                Map.of("tv", BigDecimal.ONE)));
    assertThat(
        lines(kept.with("/spend/all.csv", corrected).figures()),
        contains(
            "blog 2026-03-02 été -0.000001", "shop 2026-03-01 spring 7", "shop 2026-03-01 tv 1"));
  }

  @Test
  void aNewerStateFileIsRefused() throws IOException {
    byte[] newer = version1();
    newer[7]++;
    String path = Files.write(folder.resolve("spend.state"), newer).toString();

    assertThat(
        assertThrows(UnusableInputException.class, () -> KeptSpend.read(path)).getMessage(),
        containsString("format version 2, from a newer Footfall"));
  }

  private static byte[] version1() throws IOException {
    return Resources.toByteArray(Resources.getResource("spend/v1.state"));
  }

  private static List<String> lines(Spend spend) {
    List<String> lines = new ArrayList<>();
    spend
        .days()
        .forEach(
            (day, costs) ->
                costs.forEach(
                    (campaign, cost) ->
                        lines.add(
                            String.join(
                                " ",
                                day.account(),
                                LocalDate.ofEpochDay(day.day()).toString(),
                                campaign,
                                cost.stripTrailingZeros().toPlainString()))));
    return lines.stream().sorted().toList();
  }
}
