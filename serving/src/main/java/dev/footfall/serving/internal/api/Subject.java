package dev.footfall.serving.internal.api;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Range;
import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.serving.internal.store.Neighbour;
import dev.footfall.serving.internal.store.Product;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.serving.internal.store.Snapshot;
import dev.footfall.serving.internal.store.Store;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The product that a request is about. */
record Subject(Snapshot snapshot, String account, String id) {
  private static final List<ServedTable> TABLES =
      List.of(ServedTable.PRODUCT_STATS, ServedTable.PRODUCTS, ServedTable.RECOMMENDATIONS);

  /** Answers about a product. */
  interface Reply {
    String about(Subject subject) throws IOException;
  }

  static Store.Question<String> question(Parameters parameters, Grant grant, Reply reply) {
    String id = parameters.required("product");
    return snapshot -> {
      Set<String> accounts = new HashSet<>();
      for (ServedTable table : TABLES) {
        accounts.addAll(snapshot.accounts(table));
      }
      return reply.about(
          new Subject(snapshot, grant.account(parameters.optional("account"), accounts), id));
    };
  }

  void require(ServedTable table) {
    if (!snapshot.has(table)) {
      throw new RequestFailure(
          Kind.NOT_FOUND,
          "There is no %s table. Run %s, and add its --output to --input."
              .formatted(table.label(), table.command()));
    }
  }

  Optional<Product> entry() throws IOException {
    return Optional.ofNullable(snapshot.products(account, List.of(id)).get(id));
  }

  List<Neighbour> neighbours() throws IOException {
    return snapshot.neighbours(account, id);
  }

  /** Tells a product with nothing to show from an id that no table has. */
  void checkIsKnown() throws IOException {
    if (entry().isEmpty()
        && snapshot.totals(account, id, Range.all()).isEmpty()
        && neighbours().isEmpty()) {
      throw absent("account " + Parameters.brief(account));
    }
  }

  RequestFailure absent(String where) {
    return new RequestFailure(
        Kind.NOT_FOUND, "There is no product " + Parameters.brief(id) + " in " + where + ".");
  }

  /** The start of a reply. */
  ObjectNode json() {
    return Json.MAPPER.createObjectNode().put("account", account).put("product_id", id);
  }
}
