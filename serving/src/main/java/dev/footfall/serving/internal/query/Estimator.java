package dev.footfall.serving.internal.query;

import static java.util.Objects.requireNonNull;

import dev.footfall.serving.internal.query.Query.Operation;
import dev.footfall.serving.internal.query.Query.Term;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.sketch.VisitorSet;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.datasketches.theta.CompactSketch;
import org.apache.datasketches.theta.SetOperation;
import org.jspecify.annotations.Nullable;

/**
 * Counts a query's visitors by the best method that its sketches allow. Each side of a join is
 * counted as it would be alone, so that an intersection never exceeds the answer for either.
 */
public final class Estimator {
  private final Map<Term, VisitorSet> sets = new HashMap<>();
  private final InclusionExclusion unions = new InclusionExclusion(sets);

  /** Finds the visitors of a term. */
  public interface Lookup {
    VisitorSet find(Term term) throws IOException;
  }

  /**
   * What is known of a part of the query.
   *
   * @param sample of its hashes, if every term in it has one
   * @param whole the smallest exactly known set that holds it
   */
  private record Counted(
      Estimate estimate, @Nullable CompactSketch sample, @Nullable CompactSketch whole) {}

  private Estimator() {}

  public static Estimate estimate(Query query, Lookup lookup) throws IOException {
    Estimator estimator = new Estimator();
    for (Term term : query.terms()) {
      estimator.sets.put(term, lookup.find(term));
    }
    return estimator.count(query).estimate();
  }

  private Counted count(Query query) {
    if (!(query instanceof Operation join)) {
      VisitorSet set = requireNonNull(sets.get((Term) query));
      return new Counted(Estimate.of(set), set.theta(), set.isExact() ? set.theta() : null);
    }
    Counted left = count(join.left());
    Counted right = count(join.right());
    CompactSketch sample = sample(join, left.sample(), right.sample());
    CompactSketch whole = null;
    Estimate estimate;
    if (sample != null) {
      whole = sample.isEstimationMode() ? whole(join, left.whole(), right.whole()) : sample;
      estimate =
          whole != null && sample.isEstimationMode()
              ? Estimate.ofPart(sample, whole)
              : Estimate.of(sample);
    } else if (join.terms().size() <= InclusionExclusion.MOST_TERMS) {
      estimate = unions.estimate(join);
    } else {
      estimate =
          Estimate.between(
              join.operator(), left.estimate(), right.estimate(), unions.ofAll(join.terms()));
    }
    return new Counted(
        estimate.within(join.operator(), left.estimate(), right.estimate()), sample, whole);
  }

  private static @Nullable CompactSketch sample(
      Operation join, @Nullable CompactSketch left, @Nullable CompactSketch right) {
    if (left == null || right == null) {
      return null;
    }
    return switch (join.operator()) {
      case AND -> SetOperation.builder().buildIntersection().intersect(left, right);
      case OR -> SetUnion.of(List.of(left, right));
      case MINUS -> SetOperation.builder().buildANotB().aNotB(left, right);
    };
  }

  private static @Nullable CompactSketch whole(
      Operation join, @Nullable CompactSketch left, @Nullable CompactSketch right) {
    return switch (join.operator()) {
      case AND ->
          left == null || (right != null && right.getEstimate() < left.getEstimate())
              ? right
              : left;
      case OR -> null;
      case MINUS -> left;
    };
  }
}
