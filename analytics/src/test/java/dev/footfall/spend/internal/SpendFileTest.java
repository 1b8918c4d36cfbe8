package dev.footfall.spend.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.common.io.Resources;
import dev.footfall.source.UnusableInputException;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.Tags;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    Spend spend =
        new SpendFile(file.toString(), "shop", "UTF-8", null, null).read(warnings::add).spend();

    assertThat(
        lines(spend),
        contains(
            "shop 2026-03-01 radio 1.5",
            "shop 2026-03-01 spring 2",
            "shop 2026-03-02 Total 9",
            "shop 2026-03-02 spring 4"));
    assertThat(warnings, contains(containsString("3 in all")));
  }

  @Test
  void theNetworksReportsAreReadAsTheyComeAndNameTheirSources() throws IOException {
    Files.writeString(
        folder.resolve("google.csv"),
        """
        Campaign report
        "March 1, 2026 - March 1, 2026"
        Campaign status,Day,Campaign,Currency code,Cost,Impr.
        Enabled,2026-03-01,Brand,EUR,"1,200.50",90
        Paused,2026-03-01,Old,EUR, --,0
        Total: Account,2026-03-01, --,EUR,"1,200.50",90
        """);
    Files.writeString(
        folder.resolve("meta.csv"),
        """
        "Reporting starts","Reporting ends","Campaign name","Amount spent (EUR)",Reach
        2026-03-01,2026-03-02,,30,5
        2026-03-01,2026-03-01,Lamps,10,2
        2026-03-02,2026-03-02,Lamps,20,3
        """);
    Files.writeString(
        folder.resolve("microsoft.csv"),
        """
        "Report Name: Campaigns"
        "Rows: 1"

        "TimePeriod","CampaignName","CurrencyCode","Spend"
        "2026-03-01","Brand","EUR","7.25"

        "©2026 Microsoft Corporation. All rights reserved. "
        """);
    SpendFile.Contents all =
        new SpendFile(folder.toString(), "shop", "UTF-8", null, null).read(warning -> {});
    assertThat(
        lines(all.spend()),
        contains(
            "shop 2026-03-01 bing/Brand 7.25",
            "shop 2026-03-01 facebook/Lamps 10",
            "shop 2026-03-01 google/Brand 1200.5",
            "shop 2026-03-02 facebook/Lamps 20"));
    assertThat(all.currenciesOf("shop"), is(Set.of("EUR")));
  }

  @Test
  void aCostForAWholeMonthIsNotPutOnItsFirstDay() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("meta.csv"),
            "Reporting starts,Reporting ends,Campaign name,Amount spent (USD)\n2026-03-01,2026-03-31,Lamps,900\n");
    SpendFile spend = new SpendFile(file.toString(), "shop", "UTF-8", null, null);
    assertThat(
        assertThrows(UnusableInputException.class, () -> spend.read(warning -> {})).getMessage(),
        containsString("broken down by day"));
  }

  /** Its second path gave spring a new cost. Never rewrite the file: add one for a new version. */
  @Test
  void aStateFileOfVersion1IsRead() throws IOException {
    KeptSpend kept =
        KeptSpend.read(Files.write(folder.resolve("spend.state"), version1()).toString());

    assertThat(
        lines(kept.figures(true)),
        contains(
            "blog 2026-03-02 été -0.000001",
            "shop 2026-03-01 radio 1200.5",
            "shop 2026-03-01 spring 7"));
    Spend corrected =
        new Spend(
            Map.of(
                new Totals.AccountDay("shop", (int) LocalDate.of(2026, 3, 1).toEpochDay()),
                Map.of(new Tags("tv", null, null), BigDecimal.ONE)));
    assertThat(
        lines(kept.with("/spend/all.csv", corrected).figures(true)),
        contains(
            "blog 2026-03-02 été -0.000001", "shop 2026-03-01 spring 7", "shop 2026-03-01 tv 1"));
  }

  @Test
  void aNewerStateFileIsRefused() throws IOException {
    byte[] newer = version1();
    newer[7] = 3;
    String path = Files.write(folder.resolve("spend.state"), newer).toString();

    assertThat(
        assertThrows(UnusableInputException.class, () -> KeptSpend.read(path)).getMessage(),
        containsString("format version 3, from a newer Footfall"));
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
                    (tags, cost) ->
                        lines.add(
                            String.join(
                                " ",
                                day.account(),
                                LocalDate.ofEpochDay(day.day()).toString(),
                                tags.source() == null
                                    ? tags.campaign()
                                    : tags.source() + "/" + tags.campaign(),
                                cost.stripTrailingZeros().toPlainString()))));
    return lines.stream().sorted().toList();
  }
}
