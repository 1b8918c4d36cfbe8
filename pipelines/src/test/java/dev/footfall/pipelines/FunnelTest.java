package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import com.google.common.collect.Lists;
import dev.footfall.behaviour.internal.EventsTable;
import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.behaviour.internal.LocalTrails;
import dev.footfall.behaviour.internal.Question;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.QuestionSettings;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code funnel} command. */
class FunnelTest {
  private static final String SHOP = "--steps=event_name=view > event_name=cart > kind=conversion";

  private static Path shop;
  private static Path letters;

  @BeforeAll
  static void analyze(@TempDir Path folder) throws IOException {
    shop =
        analyze(
            folder.resolve("shop"),
            """
            account,visitor_id,user_id,event_time,event_name,revenue,device,page_url,campaign
            shop,phone,,2026-03-01T09:00:00Z,view,,mobile,/?a=1&b=2,Spring
            shop,phone,ann,2026-03-01T09:01:00Z,cart,,mobile,=cmd(),
            shop,desk,ann,2026-03-02T09:00:00Z,purchase,25.50,desktop,,
            shop,bob,,2026-03-01T10:00:00Z,view,,desktop,=cmd(),
            shop,bob,,2026-03-01T10:02:00Z,cart,,desktop,,
            shop,bob,,2026-03-01T10:03:00Z,refund,5,desktop,,
            shop,cy,,2026-03-01T10:00:00Z,view,,desktop,,
            shop,cy,,2026-03-05T08:00:00Z,view,,desktop,,
            shop,di,,2026-03-05T10:00:00Z,view,,,,
            blog,ann,ann,2026-03-01T10:00:00Z,view,,,,
            """);
    // An account for each of ClickHouse's cases. A letter is an event, and a digit its second.
    StringBuilder rows = new StringBuilder("account,visitor_id,event_time,event_id,event_name\n");
    for (String row :
        List.of("A0B1C2D3E4", "A0A1B2B3X4C5C6", "A0B1C1D1E2", "E0", "A0C1B2C3", "B0A0", "A0A5B6")) {
      for (int i = 0; i < row.length(); i += 2) {
        rows.append(
            "%s,v,2026-03-01T09:00:0%cZ,%02d,%c\n"
                .formatted(row, row.charAt(i + 1), i, row.charAt(i)));
      }
    }
    letters = analyze(folder.resolve("letters"), rows.toString());
  }

  static Path analyze(Path folder, String csv, String... flags) throws IOException {
    Path input = Files.writeString(Files.createDirectories(folder).resolve("events.csv"), csv);
    CommandResult.output("analyze", input, folder.resolve("out"), flags);
    return folder.resolve("out");
  }

  static CommandResult run(String command, Path input, String... flags) {
    return CommandResult.of(Lists.asList(command, "--input=" + input, flags));
  }

  private static List<String> counts(Path input, String... flags) {
    CommandResult result = run("funnel", input, flags);
    assertThat(result.err(), result.status(), is(0));
    return result.out().lines().skip(1).map(line -> line.split(",", -1)[2]).toList();
  }

  @Test
  void aPersonGoesOnOnAnotherDeviceAndARefundIsNoOrder() {
    CommandResult result = run("funnel", shop, SHOP, "--account=shop");

    assertThat(
        result.out().lines().toList(),
        contains(
            "step,name,count,rate,median_seconds,open",
            "1,event_name=view,4,1,,0",
            "2,event_name=cart,2,0.5,90,2",
            "3,kind=conversion,1,0.25,86340,2"));
    assertThat(result.err(), containsString("within the window of 2 who have not finished"));
    assertThat(counts(shop, SHOP, "--per=visitor"), contains("5", "2", "0"));
  }

  @Test
  void anOrdersLinesReloadsAndCopiesAreNoFurtherOrders(@TempDir Path folder) throws IOException {
    Path out =
        analyze(
            folder,
            """
            visitor_id,user_id,event_time,order_id,product_id,revenue
            phone,ann,2026-03-01T09:00:00Z,A,mug,5
            phone,ann,2026-03-01T09:00:00Z,A,pot,7
            desk,ann,2026-03-02T09:00:00Z,A,mug,5
            bob,,2026-03-01T09:00:00Z,B,mug,5
            bob,,2026-03-02T09:00:00Z,B,mug,5
            bob,,2026-03-03T09:00:00Z,C,mug,5
            """);

    assertThat(local(out, null, "kind=conversion > kind=conversion", "7d"), contains(2L, 1L));
    assertThat(local(out, null, "product_id=pot", "7d"), contains(1L));
    assertThat(
        run("retention", out, "--period=day", "--event=kind=conversion").summary(),
        containsString("2026-03-01,1,2,0,false 2026-03-01,2,2,1,true"));
  }

  @Test
  void theDaysChooseWhereAnAttemptBeginsAndNotWhereItEnds() {
    assertThat(counts(shop, SHOP, "--account=shop", "--to=2026-03-01"), contains("3", "2", "1"));
    assertThat(counts(shop, SHOP, "--from=2030-01-01"), contains("0", "0", "0"));
  }

  @Test
  void onlyASessionThatMayGoOnIsOpen() {
    assertThat(
        run("funnel", shop, SHOP, "--per=session", "--account=shop").out(),
        containsString("2,event_name=cart,2,0.4,90,1\n"));
  }

  @Test
  void aBreakdownGoesByTheFirstStepAndStaysText() {
    assertThat(
        run("funnel", shop, "--steps=event_name=view", "--by=Page_URL").out().lines().toList(),
        contains(
            "page_url,step,name,count,rate,median_seconds,open",
            ",1,event_name=view,3,1,,0",
            "/?a=1&b=2,1,event_name=view,1,1,,0",
            "'=cmd(),1,event_name=view,1,1,,0"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          1; page_url=*"a=1&b"*
          1; campaign=SPRING
          1; revenue=25.50
          1; kind=refund
          2; device= & is_page_view=false & event_name=v*w
          2; date=2026-03-05
          3; device=mobile | event_name=view & device!=mobile & device=*
          """)
  void conditionsChooseEvents(long people, String condition) throws IOException {
    assertThat(local(shop, null, condition, "1d"), contains(people));
  }

  @ParameterizedTest
  @CsvSource({
    "A0B1C2D3E4, ABCDE, 2s, 3",
    "A0B1C2D3E4, ABCDE, 3s, 4",
    "A0B1C2D3E4, ABCDE, 4s, 5",
    "A0A1B2B3X4C5C6, ABC, 1d, 3",
    "A0B1C1D1E2, ABCDE, 1d, 5",
    "E0, EEE, 1d, 1",
    "A0C1B2C3, ABC, 1d, 3",
    "B0A0, AB, 1d, 1",
    "A0A5B6, AB, 1s, 2"
  })
  void stepsGoInTheEventsOwnOrder(String events, String steps, String window, int reached)
      throws IOException {
    String conditions =
        steps
            .chars()
            .mapToObj(name -> "event_name=" + (char) name)
            .collect(Collectors.joining(">"));

    assertThat(Collections.frequency(local(letters, events, conditions, window), 1L), is(reached));
  }

  @Test
  void realShoppersGiveClickHousesCounts(@TempDir Path folder) throws IOException {
    Path out = folder.resolve("out");
    CommandResult.output(
        "analyze", SharedData.find("funnels/otto.csv"), out, "--columns=event_name:action");
    List<String> expected = Files.readAllLines(SharedData.find("funnels/otto_expected.csv"));
    List<String> windows = List.of("10s", "60s", "1800s", "86400s");

    for (int column = 0; column < windows.size(); column++) {
      String printed =
          run(
                  "funnel",
                  out,
                  "--steps=event_name=clicks > event_name=carts > event_name=orders",
                  "--by=visitor_id",
                  "--window=" + windows.get(column))
              .out();
      for (String line : expected.subList(1, expected.size())) {
        String[] cells = line.split(",", -1);
        assertThat(
            line,
            printed.lines().filter(row -> row.matches(cells[0] + ",\\d,[^,]+,1,.*")).count(),
            is(Long.parseLong(cells[column + 1])));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          --steps=kind=click > > kind=click; step 2, at position 14: expected COLUMN=VALUE
          --steps=kind=click > checkout; step 2, at position 14: expected COLUMN=VALUE
          --steps=kind=click &; step 1, at position 13: expected COLUMN=VALUE
          --steps=kind==click; position 6: write one =
          --steps=(kind=click); position 1: conditions have no brackets
          --steps=page_url="a; position 10: this quote is never closed
          --steps=kind=click > evnt_name=a; position 14: events has no column evnt_name. Did you mean event_name?
          --steps=kind=purchase; The source's own names are in event_name
          --window=1d; --steps is missing
          """)
  void aMalformedStepIsRefusedByItsPosition(String flag, String message) {
    assertThat(run("funnel", shop, flag).refusal(), containsString(message));
  }

  @Test
  void anUnknownAccountOrColumnIsRefused() {
    assertThat(run("funnel", shop, SHOP, "--account=shp").refusal(), containsString("blog, shop"));
    assertThat(run("funnel", shop, SHOP, "--by=devise").refusal(), containsString("device?"));
  }

  private static List<Long> local(Path input, @Nullable String account, String steps, String window)
      throws IOException {
    Map<String, @Nullable String> flags = new HashMap<>(Map.of("steps", steps, "window", window));
    flags.put("account", account);
    return answer(input, QuestionSettings.ofFunnel(flags::get, "")).stream()
        .map(row -> ((FunnelQuestion.Step) row).count())
        .toList();
  }

  /** As a server works it out, which is quicker than a pipeline. */
  static List<? extends Question.Row> answer(Path input, QuestionSettings settings)
      throws IOException {
    EventsTable table = QuestionSettings.eventsOf(new AnalyzedFolder(input.toString()));
    return LocalTrails.answer(table.folder(), settings.maker().make(table, settings.audience()));
  }
}
