package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.internal.SharedData;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real tables, straight from their files, against figures that were worked out without Footfall.
 */
class PublicTablesTest {
  private static final String CLICKS =
      "--columns=visitor_id:SessionId,product_id:ItemId,event_time:Time,kind:=product_view";

  @TempDir Path folder;

  @Test
  void aYearOfInvoiceLines() {
    Path out = folder.resolve("out");
    OutputFolder tables =
        CommandResult.output(
            "analyze",
            SharedData.find("online-retail/online-retail.csv.gz"),
            out,
            "--columns=visitor_id:CustomerID,event_time:InvoiceDate,order_id:InvoiceNo,product_id:StockCode",
            "--keep=Country",
            "--tables=events,sessions,conversions,daily");
    assertThat(
        lines(
            tables,
            """
            SELECT count(*), count(visitor_id), count(DISTINCT product_id), count(DISTINCT order_id),
              count(DISTINCT Country), sum(quantity), sum(DISTINCT quantity), sum(revenue) FROM events
            """),
        contains("541909 406829 4070 25900 38 5176450 29310 9747747.934"));
    assertThat(
        lines(
            tables,
            """
            SELECT count(*), count(DISTINCT order_id), count(DISTINCT visitor_id), sum(quantity), sum(revenue)
            FROM events WHERE date BETWEEN '2011-10-01' AND '2011-11-30' GROUP BY month(date) ORDER BY month(date)
            """),
        contains("60742 2637 1425 570532 1070704.67", "84711 3462 1711 740286 1461756.25"));
    assertThat(
        lines(tables, "SELECT sum(revenue), (SELECT sum(revenue) FROM daily) FROM conversions"),
        contains("9747747.934 9747747.934"));
    assertThat(
        lines(tables, "SELECT events, visitors FROM daily WHERE date = '2010-12-01'"),
        contains("3108 98"));
    assertThat(
        lines(
            tables,
            "SELECT count(DISTINCT visitor_id), count(*) FROM sessions WHERE date <= '2010-12-07'"),
        contains("423 479")); // Of 452 customers, 29 only cancelled.

    CommandResult.output(
        "visitors", out, out, "--bought=any", "--from=2011-10-01", "--to=2011-10-31");
    assertThat(
        lines(tables, "SELECT visitor_id, sum(revenue) FROM visitors GROUP BY 1 ORDER BY 1"),
        is(
            lines(
                tables,
                """
                SELECT visitor_id, sum(revenue) FROM conversions WHERE visitor_id IS NOT NULL GROUP BY 1
                HAVING bool_or(NOT is_refund AND date BETWEEN '2011-10-01' AND '2011-10-31') ORDER BY 1
                """)));
  }

  @ParameterizedTest
  @CsvSource({
    "train, '', 70278 17794 2933 18286",
    "test, '', 13568 3416 1771 3500",
    "test, ',session_id:SessionId', 13568 3416 1771 3416"
  })
  void shopClicks(String file, String moreColumns, String expected) {
    OutputFolder tables =
        CommandResult.output(
            "analyze",
            SharedData.find("yoochoose/" + file + ".tsv.gz"),
            folder,
            CLICKS + moreColumns);
    assertThat(
        lines(
            tables,
            "SELECT count(*), count(DISTINCT visitor_id), count(DISTINCT product_id), (SELECT count(*) FROM sessions) FROM events"),
        contains(expected));
  }
}
