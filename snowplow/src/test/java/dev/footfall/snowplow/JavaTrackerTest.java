package dev.footfall.snowplow;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.is;

import com.snowplowanalytics.snowplow.tracker.Tracker;
import com.snowplowanalytics.snowplow.tracker.configuration.EmitterConfiguration;
import com.snowplowanalytics.snowplow.tracker.configuration.NetworkConfiguration;
import com.snowplowanalytics.snowplow.tracker.configuration.TrackerConfiguration;
import com.snowplowanalytics.snowplow.tracker.emitter.BatchEmitter;
import com.snowplowanalytics.snowplow.tracker.events.EcommerceTransaction;
import com.snowplowanalytics.snowplow.tracker.events.EcommerceTransactionItem;
import com.snowplowanalytics.snowplow.tracker.events.PageView;
import com.snowplowanalytics.snowplow.tracker.events.SelfDescribing;
import com.snowplowanalytics.snowplow.tracker.events.Structured;
import com.snowplowanalytics.snowplow.tracker.payload.SelfDescribingJson;
import dev.footfall.testing.internal.traffic.CollectorRecord;
import dev.footfall.testing.internal.traffic.SnowplowSetup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Snowplow's own tracker sends to a small collector, whose records are then enriched. */
class JavaTrackerTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itsEventsAreGood(boolean base64) throws Exception {
    SelfDescribingJson product =
        new SelfDescribingJson(
            "iglu:com.example/product/jsonschema/1-0-0",
            Map.of("sku", "SKU-1", "price", 9.5, "tags", List.of("größe")));
    BlockingQueue<WebServer.Request> received = new ArrayBlockingQueue<>(10);
    List<String> ids = new ArrayList<>();
    WebServer.Request request;
    try (WebServer collector =
            new WebServer(sent -> new WebServer.Reply(received.add(sent) ? 200 : 500, "ok"));
        BatchEmitter emitter =
            new BatchEmitter(
                new NetworkConfiguration(collector.url()),
                new EmitterConfiguration().batchSize(5).threadCount(1))) {
      Tracker tracker =
          new Tracker(new TrackerConfiguration("test", "shop").base64Encoded(base64), emitter);
      ids.addAll(
          tracker.track(
              PageView.builder()
                  .pageUrl("https://shop.example/?a=1|2")
                  .pageTitle("Größe")
                  .customContext(List.of(product))
                  .build()));
      ids.addAll(
          tracker.track(Structured.builder().category("video").action("play").value(1.5).build()));
      ids.addAll(tracker.track(SelfDescribing.builder().eventData(product).build()));
      ids.addAll(
          tracker.track(
              EcommerceTransaction.builder()
                  .orderId("o1")
                  .totalValue(19.0)
                  .currency("EUR")
                  .items(
                      EcommerceTransactionItem.builder()
                          .itemId("o1")
                          .sku("SKU-1")
                          .price(9.5)
                          .quantity(2)
                          .build())
                  .build()));
      request = received.poll(2, TimeUnit.MINUTES);
    }
    CollectorRecord record =
        CollectorRecord.post(request.target(), request.body())
            .contentType(request.headers().get("Content-Type").get(0));
    Run run = Run.of(Run.config(SnowplowSetup.in(folder)), record);
    assertThat(run.bad, is(empty()));
    assertThat(run.good.stream().map(event -> event.get("event_id")).toList(), is(ids));
    assertThat(
        run.good.stream().map(event -> event.get("event_name")).toList(),
        contains("page_view", "event", "product", "transaction", "transaction_item"));
    assertThat(run.good.get(0).get("contexts"), containsString("größe"));
  }
}
