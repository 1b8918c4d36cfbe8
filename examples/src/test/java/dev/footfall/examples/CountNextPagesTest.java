package dev.footfall.examples;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsInAnyOrder;

import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountNextPagesTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  private static Row view(String visitor, int second, String page) {
    return Row.event(visitor, NOON.plusSeconds(second)).with("page_name", page);
  }

  @Test
  void pairsEachVisitorsPagesInTheOrderOfTime(@TempDir Path folder) throws IOException {
    List<Row> rows =
        List.of(
            view("ann", 9, "cart"), view("bob", 4, "boots"),
            view("ann", 1, "home"), view("bob", 2, "home"),
            view("ann", 5, "boots"), view("bob", 3, "home"));
    Path events = TableFile.csv().write(folder.resolve("events.csv"), rows);
    Path counts = folder.resolve("counts.txt");

    CountNextPages.main("--input=" + events, "--output=" + counts);

    assertThat(Files.readAllLines(counts), containsInAnyOrder("2 home > boots", "1 boots > cart"));
  }
}
