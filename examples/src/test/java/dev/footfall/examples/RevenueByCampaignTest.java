package dev.footfall.examples;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.closeTo;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.hasSize;

import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RevenueByCampaignTest {
  @Test
  void agreesWithTheOracle(@TempDir Path feed, @TempDir Path results) throws IOException {
    Traffic traffic = Traffic.adobe().withSeed(7).withHits(2_000);
    AdobeFeed.create().withParts(3).write(feed, traffic);
    List<Map<String, Object>> credits =
        Oracle.of(traffic).withModels("linear").table("attribution");
    Map<String, Double> expected = new HashMap<>();
    credits.forEach(
        credit ->
            expected.merge(
                Objects.toString(credit.get("campaign"), "(none)"),
                (Double) credit.get("revenue"),
                Double::sum));
    Path sums = results.resolve("sums.txt");

    RevenueByCampaign.main("--input=" + feed, "--output=" + sums);

    List<String> lines = Files.readAllLines(sums);
    assertThat(expected.size(), greaterThan(2));
    assertThat(lines, hasSize(expected.size()));
    for (String line : lines) {
      String[] sum = line.split(" ", 2);
      assertThat(sum[1], Double.parseDouble(sum[0]), closeTo(expected.get(sum[1]), 1e-6));
    }
  }
}
