package dev.footfall.serving.internal.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.folder.internal.Json;
import dev.footfall.schema.internal.Table;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * What holds for all of a folder's accounts and days.
 *
 * @param missing the tables that it lacks
 * @param notes what a reader should know of it
 * @param quality see {@link Quality}
 */
record FolderFacts(
    Accounts accounts,
    Costs costs,
    List<String> models,
    List<String> missing,
    List<String> notes,
    JsonNode quality) {
  static FolderFacts of(AnalyzedFolder folder) throws IOException {
    folder.required(Table.DAILY);
    List<String> missing = new ArrayList<>();
    for (Table table : Iterables.concat(FolderReader.TABLES, List.of(Table.TOUCHES))) {
      if (folder.filesOf(table).isEmpty()) {
        missing.add(table.label());
      }
    }
    // The mapper would sort a map by its keys.
    ObjectNode quality = Json.MAPPER.createObjectNode();
    Quality.of(folder.manifests()).forEach(quality::put);
    Costs costs = Costs.of(folder);
    return new FolderFacts(
        new Accounts(folder),
        costs,
        FolderReader.modelsOf(folder),
        missing,
        notesOn(costs),
        quality);
  }

  private static List<String> notesOn(Costs costs) {
    if (costs.sample() == 1) {
      return List.of();
    }
    String sample = "The figures are those of a sample of " + costs.sample() + " of the visitors.";
    if (!costs.areKnown()) {
      return List.of(
          sample,
          "Costs are left out: the sample's share of the spend is known only after a stream's run has ended.");
    }
    return costs.spend().days().isEmpty()
        ? List.of(sample)
        : List.of(sample, "Spend is scaled to the same share, so that returns are true.");
  }
}
