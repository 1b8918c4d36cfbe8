package dev.footfall.serving.internal.report;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.hasKey;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;

import com.fasterxml.jackson.databind.JsonNode;
import dev.footfall.folder.internal.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ListedTableTest {
  private static final Span YEAR = new Span(0, 364);

  /** 33 campaigns that earn on every day, and one that is smallest in all but leads four days. */
  private static DayTable campaigns() {
    DayTable table = new DayTable("revenue");
    for (int day = YEAR.from(); day <= YEAR.to(); day++) {
      for (int campaign = 0; campaign < 33; campaign++) {
        table.add(day, "steady " + campaign, "revenue", 100.25 + campaign);
      }
      table.add(day, "flash", "revenue", day >= 200 && day < 204 ? 5_000 : 1);
    }
    table.closeDays();
    return table;
  }

  private static String json(ListedTable table, int bytes) {
    ListedTable.fit(List.of(table), bytes);
    return Json.write(table);
  }

  private static Map<String, Double> sums(String json, Span days) {
    Map<String, Double> sums = new HashMap<>();
    for (JsonNode series : Json.read(json, JsonNode.class).get("series")) {
      for (JsonNode row : series.get("rows")) {
        if (days.covers(row.get(0).asInt())) {
          sums.merge(series.get("name").asText(), row.get(1).asDouble(), Double::sum);
        }
      }
    }
    return sums;
  }

  private static double total(Map<String, Double> sums) {
    return sums.values().stream().mapToDouble(Double::doubleValue).sum();
  }

  @Test
  void aNameThatLedAFewDaysIsListedWhenFewFit() {
    String json = json(ListedTable.byDay(campaigns(), YEAR), 30_000);
    Map<String, Double> sums = sums(json, new Span(200, 203));

    assertThat(json.length(), lessThan(30_000));
    assertThat(sums, hasKey(DayTable.OTHERS));
    assertThat(sums.get("flash"), is(20_000.0));
    assertThat(sums.get("steady 32"), is(4 * 132.25));
    assertThat(total(sums), closeTo(20_000 + 4 * 33 * 116.25, 1e-6));
  }

  @Test
  void everyNameIsListedWhereThereIsRoom() {
    assertThat(sums(json(ListedTable.byDay(campaigns(), YEAR), 200_000), YEAR).size(), is(34));
    assertThat(sums(json(ListedTable.summed(campaigns(), YEAR), 3_000), YEAR).size(), is(34));
  }

  @Test
  void aCrowdedDayKeepsItsLeadersAndItsTotal() {
    DayTable pages = new DayTable("views");
    for (int page = 0; page < 2 * DayTable.MOST_NAMES_A_DAY; page++) {
      pages.add(0, "page " + page, "views", page == 9_999 ? 2 : 1);
    }
    pages.closeDays();
    String json = json(ListedTable.summed(pages, YEAR), 10_000);

    assertThat(sums(json, YEAR).get("page 9999"), is(2.0));
    assertThat(total(sums(json, YEAR)), is(10_001.0));
    assertThat(Json.read(json, JsonNode.class).get("is_crowded").asBoolean(), is(true));
  }
}
