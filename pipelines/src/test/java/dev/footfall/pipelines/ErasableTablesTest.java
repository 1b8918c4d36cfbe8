package dev.footfall.pipelines;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.empty;
import static org.hamcrest.Matchers.hasItems;
import static org.hamcrest.Matchers.is;

import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.testing.Row;
import dev.footfall.touch.ChannelGroups;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Fails for a table of Footfall's that has a visitor's or user's id and that forget passes by. */
class ErasableTablesTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

  @Test
  void forgettingTheOnlyVisitorEmptiesEveryTableWithAnId(@TempDir Path folder) throws IOException {
    List<String> withIds =
        Arrays.stream(Table.values()).filter(ErasableTablesTest::hasId).map(Table::label).toList();
    assertThat(withIds, hasItems("events", "identities"));
    DailyFolder daily = DailyFolder.in(folder);
    daily.deliver(
        "0",
        List.of(
            Row.event("ann", NOON).with("user_id", "u1").with("campaign", "spring"),
            Row.event("ann", NOON.plusSeconds(60))
                .with("order_id", "o1")
                .with("product_id", "boots")
                .with("revenue", 10)));
    daily.analyze().summary();
    assertThat("The visitor needs a row in each", withRows(daily, withIds), is(withIds));

    daily.forget(List.of("ann")).summary();

    assertThat(withRows(daily, withIds), empty());
  }

  private static boolean hasId(Table table) {
    return table.define(ExtraColumns.NONE, ChannelGroups.standard()).columnNames().stream()
        .anyMatch(column -> column.matches(".*(visitor|user|person|session)_ids?"));
  }

  private static List<String> withRows(DailyFolder daily, List<String> tables) {
    return tables.stream().filter(table -> !daily.tables().table(table).isEmpty()).toList();
  }
}
