package dev.footfall.products.recommend.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Numbers the products of all chunks, writes the {@link Plan}, and gives a task for each chunk.
 *
 * @param plan where the plan goes. A retry writes an equal one
 */
record PlanPairs(Export export, String plan) implements Gather.Step<String, Buckets.Task> {
  @Override
  public List<Buckets.Task> run(Iterable<String> reports) throws IOException {
    List<Chunk> chunks = new ArrayList<>();
    SortedMap<Long, Long> starts = new TreeMap<>();
    for (String text : reports) {
      GatherSessions.Report report = Json.read(text, GatherSessions.Report.class);
      chunks.addAll(report.chunks());
      report.startsByMinute().forEach((minute, count) -> starts.merge(minute, count, Long::sum));
    }
    String index = export.newPath();
    ProductIndex.of(chunks).write(index);
    List<Chunk> heldOut = chunks.stream().filter(Chunk::heldOut).toList();
    Storage.of(plan).write(plan, Json.MAPPER.writeValueAsBytes(new Plan(index, heldOut, starts)));

    List<Buckets.Task> tasks = new ArrayList<>();
    // With an empty record, the later steps run even if there are no pairs.
    tasks.add(out -> out.add(0, new Encoder()));
    chunks.stream()
        .filter(chunk -> !chunk.heldOut())
        .forEach(chunk -> tasks.add(new CountPairs(chunk, index)));
    return tasks;
  }
}
