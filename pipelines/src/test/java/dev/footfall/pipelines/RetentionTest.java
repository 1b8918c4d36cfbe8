package dev.footfall.pipelines;

import static dev.footfall.pipelines.FunnelTest.analyze;
import static dev.footfall.pipelines.FunnelTest.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.internal.SharedData;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The {@code retention} command. */
class RetentionTest {
  @TempDir Path folder;

  @Test
  void weeksBeginOnMondayInLocalTimeAndTheLastIsOpen() throws IOException {
    Path out =
        analyze(
            folder,
            """
            visitor_id,user_id,event_time,kind
            phone,,2026-03-01T22:59:59Z,
            phone,ann,2026-03-01T23:00:00Z,
            desk,ann,2026-03-17T09:00:00Z,
            bob,,2026-02-25T09:00:00Z,impression
            bob,,2026-03-03T09:00:00Z,
            """,
            "--timeZone=Europe/Paris");

    assertThat(
        run("retention", out).out().lines().toList(),
        contains(
            "cohort,period,size,retained,is_open",
            "2026-02-23,0,1,1,false",
            "2026-02-23,1,1,1,false",
            "2026-02-23,2,1,0,false",
            "2026-02-23,3,1,1,true",
            "2026-03-02,0,1,1,false",
            "2026-03-02,1,1,0,false",
            "2026-03-02,2,1,0,true"));
    assertThat(
        run("retention", out, "--from=2026-03-02", "--to=2026-03-10").summary(),
        is("cohort,period,size,retained,is_open 2026-03-02,0,1,1,false 2026-03-02,1,1,0,true "));
    assertThat(run("retention", out, "--per=session").refusal(), containsString("--per=session"));
    assertThat(
        run("retention", out, "--event=kind=click > kind=click").refusal(),
        containsString("In --event, at position 12"));
  }

  @Test
  void aSharedUserIdLinksAHundredDevicesAndNoMore() throws IOException {
    StringBuilder rows = new StringBuilder("visitor_id,user_id,event_time\n");
    for (int device = 0; device < 103; device++) {
      rows.append("d" + device + ",tester," + (1_772_359_200 + device) + "\n");
    }

    assertThat(
        run("retention", analyze(folder, rows.toString()), "--period=day").out(),
        containsString("2026-03-01,0,4,4,true"));
  }

  @Test
  void aYearOfInvoicesGivesClickHousesCohorts() throws IOException {
    String firstLines;
    Path all = SharedData.find("online-retail/online-retail.csv.gz");
    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(new GZIPInputStream(Files.newInputStream(all)), UTF_8))) {
      Set<String> invoices = new HashSet<>();
      firstLines =
          lines
              .lines()
              .filter(line -> invoices.add(line.substring(0, line.indexOf(','))))
              .collect(Collectors.joining("\n"));
    }
    Path out =
        analyze(
            folder,
            firstLines,
            "--columns=visitor_id:CustomerID,event_time:InvoiceDate,order_id:InvoiceNo",
            "--tables=events");
    List<String> expected =
        Files.readAllLines(SharedData.find("funnels/online_retail_retention.csv"));

    for (int column : List.of(2, 3)) {
      String cohorts = "--cohorts=" + (column == 2 ? "first" : "recurring");
      String printed =
          run("retention", out, "--period=month", "--event=order_id!=C*", cohorts).out();
      assertThat(
          printed
              .lines()
              .skip(1)
              .map(line -> line.split(",", -1))
              .map(cells -> cells[0] + " " + cells[1] + " " + cells[3])
              .toList(),
          is(
              expected.stream()
                  .skip(1)
                  .map(line -> line.split(",", -1))
                  .map(cells -> cells[0] + "-01 " + cells[1] + " " + cells[column])
                  .toList()));
    }
  }
}
