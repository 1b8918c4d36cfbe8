package dev.footfall.serving.internal.query;

import static java.util.Objects.requireNonNull;

import dev.footfall.serving.internal.query.Query.Term;
import dev.footfall.serving.internal.sketch.SetUnion;
import dev.footfall.serving.internal.sketch.VisitorSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.datasketches.cpc.CpcSketch;
import org.apache.datasketches.cpc.CpcUnion;
import org.apache.datasketches.theta.CompactSketch;

/**
 * Counts any query as a signed sum of unions of its terms, such as |a| + |b| - |a or b| for an
 * intersection. The unions share visitors and so share errors, which the interval allows for.
 */
final class InclusionExclusion {
  /** Each term doubles the unions. */
  static final int MOST_TERMS = 8;

  private static final double Z = 1.96;

  private final Map<Term, VisitorSet> sets;
  private final Map<Set<Term>, UnionCount> unions = new HashMap<>();

  InclusionExclusion(Map<Term, VisitorSet> sets) {
    this.sets = sets;
  }

  /** The union of any number of terms. */
  Estimate ofAll(Set<Term> terms) {
    return Estimate.of(merge(terms));
  }

  Estimate estimate(Query query) {
    List<Term> terms = query.terms().asList();
    int[] weights = weights(query, terms);
    UnionCount[] counts = new UnionCount[weights.length];
    for (int subset = 1; subset < weights.length; subset++) {
      counts[subset] = unions.computeIfAbsent(pick(terms, subset), this::count);
    }
    double size = 0;
    double variance = 0;
    for (int one = 1; one < weights.length; one++) {
      size += weights[one] * counts[one].size;
      for (int other = 1; other < weights.length; other++) {
        int weight = weights[one] * weights[other];
        if (weight != 0) {
          variance += weight * counts[one].covariance(counts[other], counts[one | other]);
        }
      }
    }
    // A few visitors may change no sketch at all, so this is a score interval, as for rare events.
    double unseen = Z * counts[weights.length - 1].visitorsPerStep() / 2;
    double margin = Z * (Math.sqrt(Math.max(0, variance) + unseen * unseen) + unseen);
    return Estimate.of(size, size - margin, Math.max(0, size) + margin);
  }

  /**
   * How often each subset's union is added. The visitors in exactly the terms P are the signed sum,
   * over the parts Q of P, of those in no term outside Q: everyone, less the union of the rest.
   */
  private static int[] weights(Query query, List<Term> terms) {
    int all = (1 << terms.size()) - 1;
    int[] weights = new int[all + 1];
    for (int pattern = 1; pattern <= all; pattern++) {
      if (query.holds(pick(terms, pattern)::contains)) {
        for (int part = 0; part <= pattern; part++) {
          if ((part & pattern) == part) {
            weights[all ^ part] += Integer.bitCount(pattern ^ part) % 2 == 0 ? -1 : 1;
          }
        }
      }
    }
    return weights;
  }

  private static Set<Term> pick(List<Term> terms, int subset) {
    return IntStream.range(0, terms.size())
        .filter(index -> (subset >> index & 1) == 1)
        .mapToObj(terms::get)
        .collect(Collectors.toSet());
  }

  private UnionCount count(Set<Term> terms) {
    List<VisitorSet> members = terms.stream().map(sets::get).toList();
    if (members.stream().allMatch(VisitorSet::isExact)) {
      CompactSketch hashes = SetUnion.of(members.stream().map(VisitorSet::theta).toList());
      if (!hashes.isEstimationMode()) {
        return new UnionCount(hashes.getEstimate(), /* exact= */ true);
      }
    }
    return new UnionCount(merge(terms).getEstimate(), /* exact= */ false);
  }

  private CpcSketch merge(Set<Term> terms) {
    CpcUnion union = new CpcUnion(VisitorSet.LG_K);
    terms.forEach(term -> union.update(requireNonNull(sets.get(term)).cpc()));
    return union.getResult();
  }
}
