package dev.footfall.examples;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;

import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountAbandonedProductsTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @TempDir Path folder;

  private static Row view(String visitor, String product) {
    return Row.event(visitor, NOON).with("kind", "product_view").with("product_id", product);
  }

  private static Row order(String visitor, int hoursLater) {
    return Row.event(visitor, NOON.plus(Duration.ofHours(hoursLater))).with("order_id", visitor);
  }

  @Test
  void countsTheProductsWithNoOrderWithinADay() throws IOException {
    List<Row> rows =
        List.of(
            order("ann", 23), view("ann", "boots"),
            order("bob", 25), view("bob", "boots"),
            view("cat", "boots"), view("dan", "socks"));
    Path events = TableFile.csv().write(folder.resolve("events.csv"), rows);
    Path counts = folder.resolve("counts.txt");

    CountAbandonedProducts.main("--input=" + events, "--output=" + counts);

    assertThat(Files.readAllLines(counts), containsInAnyOrder("2 boots", "1 socks"));
  }
}
