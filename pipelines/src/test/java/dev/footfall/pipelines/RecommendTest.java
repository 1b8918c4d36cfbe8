package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.greaterThanOrEqualTo;
import static org.hamcrest.Matchers.hasEntry;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.lessThan;
import static org.hamcrest.Matchers.matchesPattern;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.startsWith;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecommendTest {
  @TempDir Path in;
  @TempDir Path out;

  /**
   * Each session is an account and its products, with spaces between. Sessions are an hour apart,
   * and the first crosses midnight.
   */
  private void analyze(int day, String... sessions) throws IOException {
    StringBuilder csv = new StringBuilder("visitor_id,event_time,account,kind,product_id\n");
    for (int s = 0; s < sessions.length; s++) {
      String[] words = sessions[s].split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        long time = 1_772_323_198L + day * 86_400L + s * 3_600L + i;
        String kind = words[0].equals("ad") ? "shop,impression" : words[0] + ",product_view";
        csv.append("v%d-%d,%d,%s,%s\n".formatted(day, s, time, kind, words[i]));
      }
    }
    CommandResult.output(
        "analyze", Files.writeString(in.resolve(day + ".csv"), csv), out, "--tables=events");
  }

  private String recommend(String... flags) {
    return CommandResult.of("recommend", out, out, flags).summary();
  }

  /** Each product's list, with a star on what is only popular. */
  private List<String> lists() {
    return CommandResult.lines(
        OutputFolder.of(out),
        "SELECT account, product_id, string_agg(other_id || if(similarity = 0, '*', ''), ',' ORDER BY rank) FROM recommendations GROUP BY ALL ORDER BY ALL");
  }

  @Test
  void ranksNeighboursThenTheirsThenThePopularWithinAnAccount() throws IOException {
    analyze(
        0,
        "shop a b",
        "shop a b",
        "shop b c",
        "shop z",
        "shop z",
        "shop z",
        "shop z",
        "app a y",
        "app a x",
        "ad new");
    recommend("--top=3");
    assertThat(
        lists(),
        contains(
            "app a x,y",
            "app x a,y",
            "app y a,x",
            "shop a b,c,z*",
            "shop b a,c,z*",
            "shop c b,a,z*",
            "shop new z*,b*,a*",
            "shop z b*,a*,c*"));

    analyze(1, "shop z c");
    recommend("--top=1");
    assertThat(lists(), hasItem("shop z c"));
    assertThat(OutputFolder.of(out).files("recommendations"), hasSize(1));
  }

  @Test
  void countsAPairOnceInASessionAndJoinsASessionOverMidnight() throws IOException {
    analyze(0, "shop p q", "shop a b a b a b a b", "shop a c", "shop a c", "shop b");
    recommend("--top=1");
    assertThat(lists(), hasItems("shop a c", "shop p q"));
  }

  @Test
  void writesAFileForEachProductUnderASafeName() throws IOException {
    Path files = Files.createDirectories(out.resolve("recommendations-json/shop"));
    Files.writeString(files.resolve("old.json"), "{}");
    analyze(0, "shop ../é hat " + "x".repeat(300));
    recommend("--json", "--top=1");

    try (Stream<Path> written = Files.list(files)) {
      assertThat(
          written.map(file -> file.getFileName().toString()).sorted().toList(),
          contains(is("hat.json"), is("~2E~2E~2F~C3~A9.json"), matchesPattern("~~\\w{64}\\.json")));
    }
    JsonNode document = new ObjectMapper().readTree(files.resolve("~2E~2E~2F~C3~A9.json").toFile());
    assertThat(document.get("product_id").asText(), is("../é"));
    assertThat(document.at("/recommendations/0/other_id").asText(), is("hat"));
  }

  @Test
  void theHoldoutLearnsNothingFromTheSessionsThatItTests() throws IOException {
    analyze(0, "shop a b", "shop c", "shop c", "shop a b new");
    assertThat(
        recommend("--holdout", "--holdoutShare=0.25"),
        allOf(
            containsString("Held out: 2 steps"),
            containsString("similarity 0.500 0.500 popularity 0.500 0.250")));
    assertThat(lists(), hasItem(startsWith("shop new b")));
  }

  @Test
  void saysWhatIsMissing() throws IOException {
    assertThat(
        CommandResult.of("recommend", in, out).refusal(),
        containsString("holds no run of analyze"));
    analyze(0, "shop ");
    assertThat(
        CommandResult.of("recommend", out, out, "--top=0").refusal(), containsString("from 1 to"));
    assertThat(
        CommandResult.of("recommend", out, out, "--holdout").err(),
        containsString("No session has"));
    assertThat(lists(), empty());
  }

  @Test
  void aHoldoutThatLeavesNothingToLearnFromGivesNoMarks() throws IOException {
    analyze(0, "shop a b");

    CommandResult result = CommandResult.of("recommend", out, out, "--holdout");

    assertThat(result.summary(), not(containsString("hit rate")));
    assertThat(result.err(), containsString("none to learn from"));
  }

  @Test
  void reachesTheTargetOnYooChoose() {
    Path data = SharedData.find("yoochoose");
    CommandResult.output(
        "analyze",
        data.resolve("train.tsv.gz"),
        out,
        "--tables=events",
        "--columns=visitor_id:SessionId,session_id:SessionId,event_time:Time,product_id:ItemId,kind:=product_view");
    recommend();
    Map<String, Object> marks =
        OutputFolder.of(out)
            .query(
                """
                WITH steps AS (
                  SELECT ItemId::VARCHAR product_id,
                    lead(ItemId::VARCHAR) OVER (PARTITION BY SessionId ORDER BY Time) other_id
                  FROM read_csv('%s') QUALIFY product_id <> other_id)
                SELECT count(*) steps, count(rank) / count(*) hit_rate, min(similarity) least, max(similarity) most
                FROM steps LEFT JOIN recommendations USING (product_id, other_id)"""
                    .formatted(data.resolve("test.tsv.gz")))
            .get(0);
    assertThat(marks, hasEntry("steps", 7_526L));
    assertThat((Double) marks.get("hit_rate"), greaterThan(0.58));
    assertThat((Double) marks.get("least"), greaterThanOrEqualTo(0.0));
    assertThat((Double) marks.get("most"), lessThan(1.0));
  }
}
