package dev.footfall.products.recommend.internal;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ranks the products to show beside one. It is for one thread. */
final class Recommender {
  private final ProductIndex index;
  private final Neighbours[] neighbours;
  private final int top;
  private final double[] favour;
  private final Scores scores;
  private final Map<String, int[]> popularByAccount;

  /**
   * A product to show.
   *
   * @param similarity from 0 to 1; 0 for one that is only popular
   */
  record Choice(int product, double similarity) {}

  Recommender(ProductIndex index, Iterable<String> neighbourFiles, int top) throws IOException {
    this.index = index;
    this.neighbours = Neighbours.readAll(neighbourFiles, index.size());
    this.top = top;
    this.favour = index.popularity(Similarity.FAVOUR);
    this.scores = new Scores(index.size());
    this.popularByAccount = new HashMap<>();
    for (int product = 0; product < index.size(); product++) {
      if (index.sessions(product) > 0) {
        scores.add(product, (double) index.sessions(product));
      }
      String account = index.get(product).account();
      if (product + 1 == index.size() || !index.get(product + 1).account().equals(account)) {
        popularByAccount.put(account, scores.best(top + 1));
        scores.clear();
      }
    }
  }

  private Recommender(Recommender shared) {
    this.index = shared.index;
    this.neighbours = shared.neighbours;
    this.top = shared.top;
    this.favour = shared.favour;
    this.scores = new Scores(index.size());
    this.popularByAccount = shared.popularByAccount;
  }

  /** One for another thread, which shares all that does not change. */
  Recommender copy() {
    return new Recommender(this);
  }

  /** The most similar products, best first, and then popular ones to fill the list. */
  List<Choice> choose(int product) {
    score(product);
    List<Choice> choices = new ArrayList<>(top);
    for (int other : scores.best(top)) {
      choices.add(new Choice(other, 1 - 1 / (1 + scores.of(other))));
    }
    if (choices.size() < top) {
      popular(product).stream()
          .filter(choice -> scores.of(choice.product()) == 0)
          .limit(top - choices.size())
          .forEach(choices::add);
    }
    scores.clear();
    return choices;
  }

  /** The account's other products that are in most sessions. */
  List<Choice> popular(int product) {
    return Arrays.stream(requireNonNull(popularByAccount.get(index.get(product).account())))
        .filter(other -> other != product)
        .limit(top)
        .mapToObj(other -> new Choice(other, 0))
        .toList();
  }

  private void score(int product) {
    Neighbours near = neighbours[product];
    for (int i = 0; i < near.products.length; i++) {
      scores.add(near.products[i], Similarity.direct(near.shares[i]));
    }
    for (int i = 0; i < Math.min(near.products.length, Similarity.STEPPING_STONES); i++) {
      Neighbours far = neighbours[near.products[i]];
      for (int j = 0; j < Math.min(far.products.length, Similarity.STEPPING_STONES); j++) {
        if (far.products[j] != product) {
          scores.add(far.products[j], Similarity.SECOND_STEP * near.shares[i] * far.shares[j]);
        }
      }
    }
    scores.scale(favour);
  }
}
