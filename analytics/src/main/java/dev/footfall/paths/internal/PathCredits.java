package dev.footfall.paths.internal;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Sets;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/**
 * Takes paths one at a time, keeps only what the models need of them, and then gives the credit.
 */
public final class PathCredits {
  /** The highest order of a Markov chain. */
  public static final int HIGHEST_ORDER = 4;

  private final Set<PathModel> models;
  private final Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>();
  private final Amounts first = new Amounts();
  private final Amounts last = new Amounts();
  private final Amounts linear = new Amounts();
  private final Amounts shapley = new Amounts();
  private final Amounts untouched = new Amounts();
  private final MarkovChain chain;
  private int[] path = new int[16];

  /** For some models, and a chain whose state is the latest so many touches. */
  public PathCredits(Set<PathModel> models, int order) {
    checkArgument(order >= 1 && order <= HIGHEST_ORDER, "order must be from 1 to 4, not %s", order);
    this.models = Sets.immutableEnumSet(models);
    this.chain = new MarkovChain(order);
    numbers.defaultReturnValue(-1);
  }

  /**
   * Adds the journeys that took one path. No amount may be negative.
   *
   * @param channels in order; none for conversions that had no touch
   * @param nulls how many did not convert
   */
  public void add(List<String> channels, double conversions, double revenue, double nulls) {
    int length = channels.size();
    if (length == 0) {
      untouched.add(0, conversions, revenue);
      return;
    }
    path = IntArrays.grow(path, length);
    for (int i = 0; i < length; i++) {
      path[i] = numberOf(channels.get(i));
    }
    if (models.contains(PathModel.MARKOV)) {
      chain.add(path, length, conversions, revenue, nulls);
    }
    if (conversions > 0 || revenue > 0) {
      first.add(path[0], conversions, revenue);
      last.add(path[length - 1], conversions, revenue);
      split(linear, length, conversions, revenue);
      // Where a coalition is worth the conversions that use only its channels, the Shapley value
      // is an equal split of each journey among its distinct channels.
      split(shapley, keepDistinct(length), conversions, revenue);
    }
  }

  /** Gives the credit that adding each of their paths would, in the time of one. */
  void add(OverlappingPaths paths) {
    int[] channels = paths.touches().stream().mapToInt(this::numberOf).toArray();
    if (models.contains(PathModel.MARKOV)) {
      chain.add(channels, paths.windows());
    }
    for (OverlappingPaths.Window window : paths.windows()) {
      first.add(channels[window.from()], (double) window.conversions(), window.money());
      last.add(channels[window.to() - 1], (double) window.conversions(), window.money());
    }
    paths.split(channels, /* byDistinct= */ false, linear);
    paths.split(channels, /* byDistinct= */ true, shapley);
  }

  /** Whether any journey converted. */
  public boolean hasConversions() {
    return first.total().conversions(0) + untouched.conversions(0) > 0;
  }

  /** Each model's credit for every channel, by name, and last for the conversions with no touch. */
  public List<PathCredit> credit() {
    List<PathCredit> rows = new ArrayList<>();
    List<String> names = numbers.keySet().stream().sorted().toList();
    for (PathModel model : models) {
      Amounts amounts =
          switch (model) {
            case MARKOV -> RemovalEffects.of(chain, names.size()).shareOut(first);
            case SHAPLEY -> shapley;
            case FIRST_TOUCH -> first;
            case LAST_TOUCH -> last;
            case LINEAR -> linear;
          };
      for (String name : names) {
        int number = numbers.getInt(name);
        rows.add(new PathCredit(model, name, amounts.conversions(number), amounts.revenue(number)));
      }
      if (untouched.conversions(0) > 0) {
        rows.add(new PathCredit(model, null, untouched.conversions(0), untouched.revenue(0)));
      }
    }
    return rows;
  }

  private int numberOf(String channel) {
    int number = numbers.getInt(channel);
    if (number < 0) {
      number = numbers.size();
      numbers.put(channel, number);
    }
    return number;
  }

  private void split(Amounts amounts, int length, double conversions, double revenue) {
    for (int i = 0; i < length; i++) {
      amounts.add(path[i], conversions / length, revenue / length);
    }
  }

  /** Moves the path's distinct channels to its start, and gives their count. */
  private int keepDistinct(int length) {
    Arrays.sort(path, 0, length);
    int distinct = 1;
    for (int i = 1; i < length; i++) {
      if (path[i] != path[distinct - 1]) {
        path[distinct++] = path[i];
      }
    }
    return distinct;
  }
}
