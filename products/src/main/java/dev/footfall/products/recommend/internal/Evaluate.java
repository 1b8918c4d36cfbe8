package dev.footfall.products.recommend.internal;

import com.google.common.primitives.Ints;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * Tries the recommendations on the sessions that were held out, and reports an {@link Evaluation}.
 */
record Evaluate(String plan, long cutoff) implements Gather.Step<String, String> {
  @Override
  public List<String> run(Iterable<String> neighbourFiles) throws IOException {
    Plan found = Plan.read(plan);
    ProductIndex index = ProductIndex.read(found.index());
    Recommender recommender = new Recommender(index, neighbourFiles, Evaluation.DEPTH);
    Marks similar = new Marks(recommender::choose);
    Marks popular = new Marks(recommender::popular);
    long steps = 0;
    for (Chunk chunk : found.heldOut()) {
      int[] clicks = chunk.read(index);
      for (int i = 1; i < clicks.length; i++) {
        if (clicks[i - 1] != Chunk.END && clicks[i] != Chunk.END) {
          steps++;
          similar.mark(clicks[i - 1], clicks[i]);
          popular.mark(clicks[i - 1], clicks[i]);
        }
      }
    }
    return List.of(
        Json.write(new Evaluation(cutoff, steps, similar.result(steps), popular.result(steps))));
  }

  private static final class Marks {
    private final IntFunction<List<Recommender.Choice>> ranking;
    private final Map<Integer, int[]> lists = new HashMap<>();
    private final long[] hitsByRank = new long[Evaluation.DEPTH];

    Marks(IntFunction<List<Recommender.Choice>> ranking) {
      this.ranking = ranking;
    }

    void mark(int from, int to) {
      int[] list =
          lists.computeIfAbsent(
              from,
              absent ->
                  ranking.apply(from).stream().mapToInt(Recommender.Choice::product).toArray());
      int place = Ints.indexOf(list, to);
      if (place >= 0) {
        hitsByRank[place]++;
      }
    }

    Evaluation.Result result(long steps) {
      return Evaluation.Result.of(hitsByRank, steps);
    }
  }
}
