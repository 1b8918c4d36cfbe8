package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.empty;

import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.TableFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CurrenciesTest {
  @TempDir Path folder;
  private Path orders;
  private Path out;

  @BeforeEach
  void writeOrders() throws IOException {
    out = folder.resolve("out");
    orders =
        Files.writeString(
            folder.resolve("orders.csv"),
            """
            visitor_id,event_time,order_id,quantity,unit_price,currency
            ann,2026-03-06 12:00:00,1,2,10,EUR
            ann,2026-03-08 12:00:00,2,-1,10,eur
            bob,2026-03-08 12:00:00,3,1,5,USD
            cat,2026-03-08 12:00:00,4,1,7,
            dan,2026-03-08 12:00:00,5,1,900,JPY
            """);
  }

  @Test
  void convertsByTheDaysRateAndRejectsWhatHasNone() throws IOException {
    Path rates =
        Files.writeString(
            folder.resolve("rates.csv"),
            "date,currency,rate\n2026-03-06,EUR,1.1\n2026-03-07,EUR,1.2\n");
    OutputFolder tables =
        CommandResult.output("analyze", orders, out, "--currency=USD", "--rates=" + rates);
    assertThat(
        lines(tables, "SELECT order_id, revenue, currency, is_refund FROM conversions ORDER BY 1"),
        contains("1 22 USD false", "2 -12 USD true", "3 5 USD false", "4 7 USD false"));
    assertThat(lines(tables, "SELECT line, reason FROM rejects"), contains("6 currency"));
  }

  @Test
  void aSampleDoesNotHideMissingRates() throws IOException {
    TableFile.csv()
        .write(
            orders,
            IntStream.range(0, 5_000)
                .mapToObj(
                    id ->
                        Row.event("v" + id, Instant.EPOCH)
                            .with("revenue", 1)
                            .with("currency", "GBP"))
                .toList());

    assertThat(
        CommandResult.of("analyze", orders, out, "--currency=USD", "--sample=0.04").refusal(),
        containsString("--rates"));
  }

  @Test
  void aDollarSignJoinsDollarsAndNeverEuros() throws IOException {
    Files.writeString(orders, "visitor_id,event_time,order_id,revenue\nann,2026-03-06,1,$5\n");

    assertThat(
        CommandResult.of("analyze", orders, out, "--currency=EUR").refusal(),
        containsString("in $, which is not EUR"));
    assertThat(
        lines(
            CommandResult.output("analyze", orders, out),
            "SELECT revenue, currency FROM conversions"),
        contains("5 null"));

    Path next = folder.resolve("next.csv");
    Files.writeString(next, "visitor_id,event_time,order_id,revenue\nbob,2026-03-07,2,€7\n");
    assertThat(CommandResult.of("analyze", next, out).refusal(), containsString("$ and EUR"));
    Files.writeString(next, "visitor_id,event_time,order_id,revenue\nbob,2026-03-07,2,7 CAD\n");
    assertThat(
        CommandResult.of("analyze", next, out).summary(), containsString("12.00 revenue in CAD"));
  }

  @Test
  void neverAddsTwoCurrencies() {
    assertThat(CommandResult.of("analyze", orders, out).refusal(), containsString("--currency"));
    assertThat(OutputFolder.of(out).tables(), empty());
  }
}
