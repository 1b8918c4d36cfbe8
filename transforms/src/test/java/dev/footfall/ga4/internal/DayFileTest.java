package dev.footfall.ga4.internal;

import static java.util.Objects.requireNonNull;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.storage.internal.InputFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DayFileTest {
  @ParameterizedTest
  @CsvSource({
    "/in/events_20260301.json, /in/events_20260301-000000000001.json.gz, true",
    "/in/daily/events_20260301/0.parquet, /in/intraday/events_intraday_20260301/0.parquet, true",
    "/in/2026-03-02/events_20260301.avro, /in/2026-03-04/events_20260301.avro, true",
    "/a/analytics_1/events_20260301.json, /b/analytics_1.events_fresh_20260301.json, true",
    "/in/analytics_1/events_20260301.json, /in/analytics_2/events_20260301.json, false",
    "/in/shop/events_20260301.json, /in/blog/events_20260301.json, false",
    "/in/events_20260301.json, /in/events_20260302.json, false"
  })
  void tellsWhetherTwoFilesAreOfOnePropertysDay(String one, String other, boolean expected) {
    assertThat(day(one).equals(day(other)), is(expected));
  }

  private static String day(String path) {
    return requireNonNull(DayFile.of(new InputFile(path, 0, 0))).finalDelivery();
  }
}
