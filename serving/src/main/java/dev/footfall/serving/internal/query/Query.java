package dev.footfall.serving.internal.query;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableRangeSet;
import com.google.common.collect.ImmutableSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** A set of visitors, as a user described it. */
public sealed interface Query {
  /** Its different terms. */
  ImmutableSet<Term> terms();

  /** Whether it holds a visitor who is in just these of its terms. */
  boolean holds(Predicate<Term> isIn);

  /**
   * A plain union, which sketches give with no loss.
   *
   * @param days the epoch days of each segment, which is named as in the uniques table
   */
  record Term(ImmutableMap<String, ImmutableRangeSet<Long>> days) implements Query {
    Term and(Term other) {
      Map<String, ImmutableRangeSet<Long>> both = new HashMap<>(days);
      other.days.forEach((segment, more) -> both.merge(segment, more, ImmutableRangeSet::union));
      return new Term(ImmutableMap.copyOf(both));
    }

    /** This, as a folder whose campaigns are in lower case spells it. */
    public Term inLowerCase() {
      Map<String, ImmutableRangeSet<Long>> lower = new HashMap<>();
      days.forEach(
          (segment, some) ->
              lower.merge(segment.toLowerCase(Locale.ROOT), some, ImmutableRangeSet::union));
      return new Term(ImmutableMap.copyOf(lower));
    }

    @Override
    public ImmutableSet<Term> terms() {
      return ImmutableSet.of(this);
    }

    @Override
    public boolean holds(Predicate<Term> isIn) {
      return isIn.test(this);
    }
  }

  /** How two sets are joined. */
  enum Operator {
    AND,
    OR,
    MINUS
  }

  /** Two sets, joined. */
  record Operation(Operator operator, Query left, Query right) implements Query {
    @Override
    public ImmutableSet<Term> terms() {
      return ImmutableSet.<Term>builder().addAll(left.terms()).addAll(right.terms()).build();
    }

    @Override
    public boolean holds(Predicate<Term> isIn) {
      return switch (operator) {
        case AND -> left.holds(isIn) && right.holds(isIn);
        case OR -> left.holds(isIn) || right.holds(isIn);
        case MINUS -> left.holds(isIn) && !right.holds(isIn);
      };
    }
  }

  /** Joins two sets into as few terms as it can, since each term adds error and work. */
  static Query join(Operator operator, Query left, Query right) {
    if (operator == Operator.OR && left instanceof Term one && right instanceof Term other) {
      return one.and(other);
    } else if (operator != Operator.AND
        && left instanceof Operation before
        && before.operator() == operator
        && before.right() instanceof Term one
        && right instanceof Term other) {
      // a | b | c is a | (b | c), and a - b - c is a - (b | c).
      return new Operation(operator, before.left(), one.and(other));
    }
    return new Operation(operator, left, right);
  }
}
