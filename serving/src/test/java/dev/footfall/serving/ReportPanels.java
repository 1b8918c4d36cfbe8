package dev.footfall.serving;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Splitter;
import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.testing.OutputFolder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Checks the shop's panels on some days against SQL on the tables, and against the commands. */
record ReportPanels(ReportReader reader, OutputFolder tables, String from, String to) {
  static final List<String> MODELS =
      List.of("first_touch", "last_touch", "linear", "participation");

  private static final String ORDERS = "sum(orders), sum(orders) / sum(sessions)";

  private String days() {
    return " WHERE account = 'shop' AND date BETWEEN '%s' AND '%s'".formatted(from, to);
  }

  /** The rollup's row is the table's total. */
  private void assertByName(String panel, String figures, String rows) throws Exception {
    reader.assertTable(
        panel,
        tables.query("SELECT name, %s FROM (%s) GROUP BY ROLLUP (name)".formatted(figures, rows)));
  }

  /** In the order of the tiles. */
  List<Object> headlines() {
    String sql =
        """
        SELECT sum(revenue), %s, (SELECT sum(cost) FROM campaigns %s), sum(sessions), avg(visitors),
          sum(page_views), sum(bounces) / sum(sessions) FROM daily %<s
        """;
    return new ArrayList<>(tables.query(sql.formatted(ORDERS, days())).get(0).values());
  }

  /** Those that add up by day, and so follow any days in a file too. */
  void assertSums() throws Exception {
    ReportReader.assertFigures("headlines", reader.each(".tile .value", "innerText"), headlines());
    assertByName(
        "channels",
        "sum(revenue), sum(cost), sum(revenue) / sum(cost), sum(sessions), " + ORDERS,
        "SELECT channel_group AS name, * FROM channels" + days());
    assertCampaigns();
    assertAudience();
    assertPages();
    assertByName(
        "models",
        MODELS.stream()
            .map(
                model ->
                    "CASE WHEN name IS NOT NULL OR '%s' <> 'participation' THEN sum(revenue * (model = '%<s')::INT) END"
                        .formatted(model))
            .collect(Collectors.joining(", ")),
        "SELECT channel_group AS name, * FROM attribution" + days());
    assertHours();
  }

  /** For at most a week, in which an hour's average is its one day's count. */
  private void assertHours() throws Exception {
    String chart = "echarts.getInstanceByDom(document.querySelector('#hours .chart'))";
    String cells =
        "SELECT string_agg(concat_ws(',', hour, isodow(date) - 1, events), ' ' ORDER BY isodow(date), hour) FROM hourly";
    assertThat(
        reader
            .browser
            .evaluate(chart + ".getOption().series[0].data.filter(it => it[2] > 0).join(' ')")
            .asText(),
        is(tables.value(cells + days())));
  }

  private void assertCampaigns() throws Exception {
    assertByName(
        "campaigns",
        """
        sum(cost), sum(credited), sum(credited) / sum(cost), sum(revenue), sum(revenue) / sum(cost),
        sum(conversions), sum(impressions), sum(clicks), sum(clicks) / sum(impressions)
        """,
        """
        SELECT campaign AS name, cost, 0 AS credited, revenue, click_conversions + view_conversions AS conversions,
          impressions, clicks FROM campaigns %s
        UNION ALL SELECT campaign, 0, revenue, 0, 0, 0, 0 FROM attribution %<s
          AND model = 'last_touch' AND campaign IS NOT NULL
        """
            .formatted(days()));
  }

  private void assertAudience() throws Exception {
    String figures = "sum(sessions), sum(revenue), " + ORDERS;
    String sessions = "SELECT %s AS name, 1 AS sessions, * FROM sessions AS own" + days();
    assertByName("devices", figures, sessions.formatted("coalesce(device, '(not set)')"));
    assertByName("countries", figures, sessions.formatted("coalesce(country, '(not set)')"));
    assertByName(
        "newness",
        figures,
        sessions.formatted(
            """
            if(EXISTS (FROM sessions WHERE account = 'shop' AND start_time < own.start_time
              AND (visitor_id = own.visitor_id OR person_id = own.person_id)), 'Returning', 'New')
            """));
  }

  private void assertPages() throws Exception {
    assertByName(
        "pages",
        """
        sum(views), sum(entries), sum(bounces) / sum(entries), sum(exits),
        CASE WHEN name IS NOT NULL THEN sum(exits) / sum(views) END
        """,
        """
        SELECT coalesce(regexp_replace(page, '^(http[^?#]*).*', '\\1'), '(not set)') AS name, * FROM (
          SELECT coalesce(page_name, page_url) AS page, 1 AS views, 0 AS entries, 0 AS bounces, 0 AS exits
            FROM events %s AND is_page_view
          UNION ALL SELECT entry_page, 0, 1, is_bounce::INT, 0 FROM sessions %<s
          UNION ALL SELECT exit_page, 0, 0, 0, 1 FROM sessions %<s)
        """
            .formatted(days()));
  }

  /** Those that a file has only for the periods in its list. */
  void assertDistinctCounts() throws Exception {
    assertThat(
        reader.each("#funnel tbody td:nth-child(2)", "innerText"),
        is(
            run("funnel", "--steps=" + FunnelQuestion.SHOP_STEPS).stream()
                .map(row -> row.get(2))
                .toList()));

    Map<String, List<Object>> credit = new HashMap<>();
    for (List<String> row : run("paths", "--models=markov,shapley,first_touch,last_touch")) {
      credit
          .computeIfAbsent(
              row.get(1).isEmpty() ? "(no touch)" : row.get(1), absent -> new ArrayList<>())
          .add(Double.valueOf(row.get(2)));
    }
    List<String> shown = reader.rows("markov");
    for (String row : shown.subList(0, shown.size() - 1)) {
      List<String> cells = List.of(row.split("\t"));
      ReportReader.assertFigures(
          row, cells.subList(1, 5), credit.getOrDefault(cells.get(0), List.of()));
    }
    Object orders = headlines().get(1);
    ReportReader.assertFigures(
        "markov",
        reader.each("#markov tfoot td", "innerText"),
        List.of(orders, orders, orders, orders));
    ReportReader.assertFigures(
        "paths", reader.each("#paths tfoot td:nth-child(2)", "innerText"), List.of(orders));

    String converted =
        "SELECT count(DISTINCT visitor_id) FROM conversions %s AND NOT is_amendment AND NOT is_refund";
    ReportReader.assertFigures(
        "overlap",
        reader.each("#overlap tbody tr:last-child td:nth-child(2)", "innerText"),
        List.of(tables.value(converted.formatted(days()))));
  }

  /** Each cell of the grid by day, as its title gives it. */
  void assertCohorts() throws Exception {
    reader.rows("cohorts");
    assertThat(
        reader.each(
            "#cohorts tbody td[title*=of]", "parentNode.firstChild.innerText + \" \" + it.title"),
        is(
            run("retention", "--period=day").stream()
                .filter(row -> !row.get(1).equals("0"))
                .map(row -> "%s %s of %s".formatted(row.get(0), row.get(3), row.get(2)))
                .toList()));
  }

  /** The cells of each row that a command prints for the same account and days. */
  private List<List<String>> run(String command, String flag) {
    String csv =
        Commands.print(
            command,
            flag,
            "--input=" + tables.path(),
            "--account=shop",
            "--from=" + from,
            "--to=" + to);
    return csv.lines().skip(1).map(Splitter.on(',')::splitToList).toList();
  }
}
