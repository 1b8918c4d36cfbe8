package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import dev.footfall.testing.OutputFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code paths} and {@code visitors} follow people across their devices. */
class PerPersonTest {
  private static final String EVENTS =
      """
      visitor_id,user_id,event_time,campaign,site_section,order_id,product_id,quantity,revenue
      phone,,2026-03-01 08:00,early,news,,,,
      desk,ann,2026-03-01 09:00,,cart,1,mug,1,10
      phone,ann,2026-03-01 12:00,,help,,,,
      desk,ann,2026-03-01 13:00,,cart,2,mug,1,20
      desk,,2026-03-01 15:00,bobs,news,,,,
      desk,bob,2026-03-01 15:10,,cart,3,tea,1,40
      ,ann,2026-03-01 16:00,,,4,pot,1,80
      ,,2026-03-01 17:00,,,2,mug,-1,-5
      guest,,2026-03-01 08:00,guests,news,5,tea,1,160
      """;

  @TempDir Path in;
  @TempDir Path out;

  private OutputFolder analyze(String flag) throws IOException {
    return CommandResult.output(
        "analyze", Files.writeString(in.resolve("events.csv"), EVENTS), out, flag);
  }

  private List<String> lastTouches() {
    CommandResult result =
        CommandResult.of(
            List.of("paths", "--input=" + out, "--by=campaign", "--models=last_touch"));
    assertThat(result.err(), result.status(), is(0));
    return result.out().lines().skip(1).map(row -> row.substring("last_touch,".length())).toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"touches,events", "touches,identities", "events"})
  void aTouchEarnsItsPersonsOrdersFromTheLoginThatClaimsIt(String tables) throws IOException {
    analyze("--tables=conversions," + tables);
    assertThat(lastTouches(), contains("bobs,1,40", "early,2,95", "guests,1,160", ",1,10"));
  }

  @Test
  void aFolderByVisitorKeepsJourneysToOneDevice() throws IOException {
    analyze("--attributeBy=visitor");
    assertThat(lastTouches(), contains("bobs,1,40", "early,0,0", "guests,1,160", ",3,105"));
  }

  @Test
  void aPersonHasOneRowForAllDevices() throws IOException {
    OutputFolder tables = analyze("--keep=site_section");

    assertThat(
        CommandResult.of("visitors", out, out, "--per=person").summary(),
        containsString("People: 4"));
    assertThat(
        lines(
            tables,
            "SELECT person_id, sessions, orders, revenue, first_section, latest_section, visitor_ids FROM visitors ORDER BY 1"),
        contains(
            "ann 3 3 105 cart cart [\"desk\",\"phone\"]",
            "bob 1 1 40 news cart [\"desk\"]",
            "guest 1 1 160 news news [\"guest\"]",
            "phone 1 0 0 news news [\"phone\"]"));
    CommandResult.of("visitors", out, out, "--per=person", "--bought=tea").summary();
    assertThat(
        lines(tables, "SELECT person_id FROM visitors ORDER BY 1"), contains("bob", "guest"));
  }
}
