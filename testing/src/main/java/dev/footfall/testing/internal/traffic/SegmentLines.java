package dev.footfall.testing.internal.traffic;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.testing.internal.traffic.Action.Kind;

/** Writes actions as Segment's messages, which name no session. */
final class SegmentLines {
  private SegmentLines() {}

  static String of(Action action) {
    boolean isPage = action.kind() == Kind.PAGE;
    ObjectNode message =
        JsonNodeFactory.instance
            .objectNode()
            .put("type", isPage ? "page" : "track")
            .put("messageId", action.uuid())
            .put("anonymousId", action.visitor())
            .put("userId", action.user())
            .put("channel", "client")
            .put("timestamp", action.time().toString())
            .put("receivedAt", action.time().plusMillis(80).toString());
    ObjectNode context = message.putObject("context").put("userAgent", Action.USER_AGENT);
    context.putObject("library").put("name", "analytics.js");
    ObjectNode page =
        context
            .putObject("page")
            .put("url", action.url())
            .put("title", action.title())
            .put("referrer", action.referrer());
    if (action.hasTags()) {
      Landing landing = action.landing();
      context
          .putObject("campaign")
          .put("source", landing.source())
          .put("medium", landing.medium())
          .put("name", landing.campaign());
    }
    if (isPage) {
      message.set("properties", page);
    } else {
      addProperties(action, message.put("event", action.kind().segment).putObject("properties"));
    }
    return message.toString();
  }

  private static void addProperties(Action action, ObjectNode properties) {
    if (action.orderId() == null) {
      addProduct(action.lines().get(0), properties);
      return;
    }
    properties
        .put("order_id", action.orderId())
        .put("revenue", action.total())
        .put("currency", "USD");
    ArrayNode products = properties.putArray("products");
    action.lines().forEach(line -> addProduct(line, products.addObject()));
  }

  private static void addProduct(Action.Line line, ObjectNode product) {
    product
        .put("product_id", line.product().id())
        .put("price", line.price())
        .put("quantity", line.quantity());
  }
}
