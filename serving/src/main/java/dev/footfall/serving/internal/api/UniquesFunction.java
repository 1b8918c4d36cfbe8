package dev.footfall.serving.internal.api;

import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.serving.internal.query.Estimator;
import dev.footfall.serving.internal.query.Query;
import dev.footfall.serving.internal.query.QueryParser;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;

/** {@code uniques}: how many visitors a query's set has. */
public final class UniquesFunction implements Route {
  @Override
  public Store.Question<String> prepare(Parameters parameters, Grant grant) {
    parameters.checkAreAmong("query", "account");
    Query query = parse(parameters.required("query"));
    return snapshot -> {
      if (!snapshot.has(ServedTable.UNIQUES)) {
        throw new RequestFailure(
            Kind.NOT_FOUND, "There is no uniques table. Run analyze with uniques in --tables.");
      }
      String account =
          grant.account(parameters.optional("account"), snapshot.accounts(ServedTable.UNIQUES));
      return Json.write(
          Estimator.estimate(
              query,
              term -> {
                // Asking the store for its case costs a read, which most terms have no need of.
                Query.Term lower = term.inLowerCase();
                return snapshot.visitors(
                    account, lower.equals(term) || snapshot.keepsCase() ? term : lower);
              }));
    };
  }

  private static Query parse(String text) {
    try {
      return QueryParser.parse(text);
    } catch (UnusableInputException e) {
      throw new RequestFailure(Kind.MALFORMED, String.valueOf(e.getMessage()));
    }
  }
}
