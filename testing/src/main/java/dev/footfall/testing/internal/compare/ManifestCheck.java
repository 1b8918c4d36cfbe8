package dev.footfall.testing.internal.compare;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lists where the counts of a folder's manifests do not add up. */
public final class ManifestCheck {
  private static final List<String> FATES =
      List.of("kept", "excluded", "duplicates", "sampled_out", "rejected");

  private ManifestCheck() {}

  public static List<String> wrongFigures(
      Map<String, Map<String, BigDecimal>> expected, List<JsonNode> manifests) {
    JsonNode figures = manifests.get(manifests.size() - 1).path("figures");
    List<String> problems = new ArrayList<>();
    expected.forEach(
        (account, amounts) ->
            amounts.forEach(
                (name, amount) -> {
                  BigDecimal found = figures.path(account).path(name).decimalValue();
                  if (found.compareTo(amount) != 0) {
                    problems.add(account + " has the " + name + " " + found);
                  }
                }));
    return problems;
  }

  public static List<String> problems(List<JsonNode> manifests) {
    if (manifests.isEmpty()) {
      return List.of("there is no manifest");
    }
    List<String> problems = new ArrayList<>();
    for (int run = 1; run <= manifests.size(); run++) {
      JsonNode manifest = manifests.get(run - 1);
      JsonNode counts = manifest.path("counts");
      long accounted = FATES.stream().mapToLong(fate -> counts.path(fate).asLong()).sum();
      if (!counts.has("read") || !FATES.stream().allMatch(counts::has)) {
        problems.add("run " + run + " lacks a count: " + counts);
      } else if (accounted != counts.path("read").asLong()) {
        problems.add("run " + run + " accounts for " + accounted + " rows: " + counts);
      }
      for (String fate : List.of("excluded", "rejected")) {
        JsonNode reasons = manifest.path(fate + "_by_reason");
        long explained = 0;
        for (JsonNode count : reasons) {
          explained += count.asLong();
        }
        if (explained != counts.path(fate).asLong()) {
          problems.add("run " + run + " " + fate + " " + counts.path(fate) + " for " + reasons);
        }
      }
    }
    return problems;
  }
}
