package dev.footfall.serving.internal.api;

import com.google.common.collect.Range;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Store;
import java.util.List;

/** {@code recommendations}: the products that go with one, best first. */
final class RecommendationsFunction implements Route {
  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    parameters.checkAreAmong("product", "account", "top");
    int top = parameters.count("top", Integer.MAX_VALUE, Range.closed(1, Integer.MAX_VALUE));
    return Subject.question(
        parameters,
        grant,
        subject -> {
          subject.require(ServedTable.RECOMMENDATIONS);
          List<Neighbour> neighbours = subject.neighbours();
          if (neighbours.isEmpty()) {
            subject.checkIsKnown();
          }
          return Json.write(
              subject.json().putPOJO("recommendations", neighbours.stream().limit(top).toList()));
        });
  }
}
