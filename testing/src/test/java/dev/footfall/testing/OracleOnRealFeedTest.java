package dev.footfall.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.internal.SharedData;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;

class OracleOnRealFeedTest {
  @Test
  void givesTheKnownTotalsOfARealDelivery() throws IOException {
    Oracle oracle = Oracle.of(hits(SharedData.find("adobe/zwitch")));
    Map<String, Object> day = oracle.table("daily").get(0);
    assertThat(day.get("events"), is(592L));
    assertThat(day.get("page_views"), is(555L));
    assertThat(day.get("sessions"), is(357L));
    assertThat(day.get("visitors"), is(338L));
    assertThat(day.get("bounces"), is(264L));
    assertThat(
        oracle.table("sessions").stream()
            .mapToDouble(s -> (Double) s.get("duration_seconds"))
            .sum(),
        is(24_086.0));
  }

  /** This delivery has no escapes, so plain splitting reads it. */
  private static List<Row> hits(Path delivery) throws IOException {
    String[] names = header(delivery.resolve("zwitchdev_2015-07-13-lookup_data.tar.gz"));
    List<Row> rows = new ArrayList<>();
    try (InputStream in = gunzip(delivery.resolve("01-zwitchdev_2015-07-13.tsv.gz"))) {
      for (String line : new String(in.readAllBytes(), UTF_8).lines().toList()) {
        String[] values = line.split("\t", -1);
        Map<String, String> columns = new HashMap<>();
        for (int i = 0; i < names.length; i++) {
          columns.put(names[i], values[i]);
        }
        rows.add(new Row(Row.Source.ADOBE, columns));
      }
    }
    return rows;
  }

  private static String[] header(Path lookups) throws IOException {
    try (TarArchiveInputStream tar = new TarArchiveInputStream(gunzip(lookups))) {
      String entry;
      do {
        entry = tar.getNextEntry().getName();
      } while (!entry.equals("column_headers.tsv"));
      return new String(tar.readAllBytes(), UTF_8).strip().split("\t");
    }
  }

  private static InputStream gunzip(Path file) throws IOException {
    return new GZIPInputStream(Files.newInputStream(file));
  }
}
