package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.startsWith;

import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.PathsSettings;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.LocalJourneys;
import dev.footfall.paths.internal.PathTable;
import dev.footfall.schema.internal.Table;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
  private static final String HEADER = "path,total_conversions,total_conversion_value,total_null\n";
  private static final String WORKED =
      HEADER + "A > B,2,2,2\nB > C,1,1,1\nA,1,1,3\nA > B > C,2,2,0\n";

  @TempDir Path in;
  @TempDir Path out;

  private static CommandResult paths(Path input, String... flags) {
    return CommandResult.of(
        Stream.concat(Stream.of("paths", "--input=" + input), Stream.of(flags)).toList());
  }

  private static List<String> rows(CommandResult result) {
    assertThat(result.summary(), startsWith("model,channel,conversions,revenue"));
    return result.out().lines().skip(1).toList();
  }

  private Path file(String text) throws IOException {
    return Files.writeString(in.resolve("input.csv"), text);
  }

  @Test
  void givesTheWorkedExample() throws IOException {
    assertThat(
        rows(paths(file(WORKED), "--models=markov,shapley")),
        contains(
            "markov,A,2.235294118,2.235294118",
            "markov,B,2.352941176,2.352941176",
            "markov,C,1.411764706,1.411764706",
            "shapley,A,2.666666667,2.666666667",
            "shapley,B,2.166666667,2.166666667",
            "shapley,C,1.166666667,1.166666667"));
    assertThat(
        rows(paths(file(WORKED), "--models=markov", "--order=2")),
        contains("markov,A,2.16,2.16", "markov,B,2.4,2.4", "markov,C,1.44,1.44"));
  }

  @Test
  void keepsASmallChannelBesideALargeOne() throws IOException {
    assertThat(
        rows(paths(file(HEADER + "A > B,1000000,0,0\nC,1,0,0\n"), "--models=markov")),
        contains(
            "markov,A,500000.249999875,0", "markov,B,500000.249999875,0", "markov,C,0.50000025,0"));
  }

  @Test
  void agreesWithThePublicAnswers() throws IOException {
    Path data = SharedData.find("pathdata");
    List<String> expected = Files.readAllLines(data.resolve("expected.csv"));
    List<String> rows = rows(paths(data.resolve("paths.csv.gz")));
    assertThat(rows, hasSize(60));
    for (String row : rows) {
      String[] ours = row.split(",", -1);
      String key = ours[0].replace("markov", "markov1") + "," + ours[1] + ",";
      String[] theirs =
          expected.stream()
              .filter(line -> line.startsWith(key))
              .findFirst()
              .orElseThrow()
              .split(",", -1);
      for (int column : new int[] {2, 3}) {
        assertThat(
            key,
            Double.parseDouble(ours[column]),
            closeTo(Double.parseDouble(theirs[column]), 1e-6));
      }
    }
  }

  @Test
  void readsOddTablesOrSaysWhyNot() throws IOException {
    assertThat(
        rows(paths(file("Path;Total Conversions\r\n=1+1>=1+1;1.234,5\r\n"), "--models=markov")),
        contains("markov,'=1+1,1234.5,0"));
    assertThat(
        rows(paths(file(HEADER + "a,0,0,5\n"), "--models=markov")), contains("markov,a,0,0"));
    assertThat(
        rows(paths(file(HEADER + "a,1,1,1\na\0,2,2,2\nTotal,3,3,3\n"), "--models=linear")),
        contains("linear,a,3,3"));
    assertThat(paths(file(HEADER)).err(), containsString("no conversions"));
    assertThat(
        paths(file(HEADER + "a,1,1,1\na > > b,1,1,1\n")).refusal(), containsString("On line 3"));
    assertThat(paths(file(HEADER + "a,1,-1,1\n")).refusal(), containsString("not a number from 0"));
    assertThat(paths(file("a,b\n")).refusal(), containsString("has no column path"));
    assertThat(paths(file(WORKED), "--order=5").refusal(), containsString("from 1 to 4"));
    assertThat(paths(file(WORKED), "--from=2026-03-01").refusal(), containsString("has no days"));
    assertThat(paths(out).refusal(), containsString("holds no run of analyze"));
    assertThat(
        paths(Files.createFile(in.resolve("a.parquet"))).refusal(),
        containsString("a CSV file of paths"));
  }

  @Test
  void buildsJourneysThatConvertedAndThoseThatDidNot() throws IOException {
    String events =
        """
        visitor_id,event_time,account,campaign,channel,order_id,revenue,currency
        ann,2026-01-01 10:00,,old,mail,,,
        ann,2026-03-01 10:00,,</script><img src=x>,search,,,
        ann,2026-03-01 10:20,,</script><img src=x>,search,,,
        ann,2026-03-02 10:00,,=1+1,mail,1,30,EUR
        ann,2026-03-03 10:00,,,,2,10,EUR
        ann,2026-03-04 10:00,,,,3,-10,EUR
        ann,2026-03-05 10:00,,bare,,,,
        bob,2026-01-01 10:00,,old,mail,,,
        bob,2026-03-01 10:00,,old,mail,,,
        bob,2026-03-02 10:00,,old,search,,,
        cat,2026-03-01 10:00,,,,4,5,EUR
        dan,2026-03-01 10:00,app,solo,,5,7,USD
        """;
    CommandResult.output("analyze", file(events), out);
    List<String> same =
        rows(
            paths(
                file(
                    HEADER
                        + "mail,0,0,2\nsearch > mail,2,40,0\n(not set),0,0,1\nmail > search,0,0,1\n"),
                "--models=markov"));
    List<String> expected = Stream.concat(same.stream(), Stream.of("markov,,1,5")).toList();
    assertThat(rows(paths(out, "--account=default", "--models=markov")), is(expected));
    assertThat(
        rows(
            paths(
                out, "--by=campaign", "--from=2026-03-02", "--to=2026-03-02", "--models=shapley")),
        contains("shapley,</script><img src=x>,0.5,15", "shapley,'=1+1,0.5,15", "shapley,old,0,0"));
    assertThat(rows(paths(out, "--account=app", "--models=linear")), contains("linear,solo,1,7"));
    assertThat(paths(out).refusal(), containsString("EUR and USD"));

    AnalyzedFolder folder = new AnalyzedFolder(out.toString());
    PathTable table = new PathTable();
    LocalJourneys.forEach(
        folder,
        Table.TOUCHES,
        new JourneyRules(
            PathsSettings.policyOf(folder.flags()),
            PathsSettings.isByPerson(folder.flags()),
            JourneyRules.Grouping.CHANNEL,
            "default",
            LocalDate.MIN,
            LocalDate.MAX),
        table::add);
    assertThat(
        table.top(5),
        contains(new PathTable.Row(List.of("search", "mail"), 2, new BigDecimal("40.000000"), 0)));
  }

  @ParameterizedTest
  @CsvSource({"table,2d,person", "table,2d,visitor", "table,session,person", "adobe,30d,person"})
  void itsRuleBasedModelsAgreeWithTheAttributionTable(String source, String lookback, String by)
      throws IOException {
    if (source.equals("adobe")) {
      AdobeFeed.create().write(in, Traffic.adobe().withHits(3_000));
    } else {
      TableFile.csv().write(in.resolve("events.csv"), Traffic.table().withHits(3_000));
    }
    OutputFolder tables =
        CommandResult.output(
            "analyze",
            in,
            out,
            "--touches=referrer,impression",
            "--lookback=" + lookback,
            "--attributeBy=" + by,
            "--tables=events,touches,conversions,attribution");
    String account = (String) tables.value("SELECT mode(account) FROM conversions");
    Path printed =
        Files.writeString(
            out.resolve("credit.csv"), paths(out, "--by=campaign", "--account=" + account).out());

    List<Map<String, Object>> compared =
        tables.query(
            """
            WITH theirs AS (
              SELECT model, coalesce(a.campaign, if(a.channel_group = 'Direct', '', '(not set)')) channel, sum(weight) conversions, sum(a.revenue) revenue
              FROM attribution a JOIN conversions c USING (conversion_id) WHERE (is_amendment OR NOT is_refund) AND a.account = '%s' GROUP BY ALL),
            ours AS (SELECT * REPLACE (coalesce(channel, '') AS channel) FROM read_csv('%s') WHERE conversions > 0)
            SELECT model, channel, abs(o.conversions - t.conversions) + abs(o.revenue - t.revenue) < 1e-6 agrees
            FROM ours o FULL JOIN theirs t USING (model, channel) WHERE model IN ('first_touch', 'last_touch', 'linear')"""
                .formatted(account, printed));
    assertThat(compared.size(), greaterThan(9));
    assertThat(compared, everyItem(hasEntry("agrees", true)));
  }
}
