package dev.footfall.snowplow.internal.event;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;

import dev.footfall.enriched.internal.EnrichedColumns;
import org.junit.jupiter.api.Test;

class EventColumnTest {
  @Test
  void enrichWritesTheColumnsThatAnalyzeReads() {
    assertThat(EventColumn.ALL, hasSize(131));
    assertThat(
        EventColumn.ALL.stream().map(EventColumn::label).toList(), is(EnrichedColumns.NAMES));
  }
}
