package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lakes as input: folders that are columns, and tables that cannot be read as folders. */
class PartitionsTest {
  private static final String ORDER =
      "visitor_id,event_time,order_id,revenue\nann,2026-03-01T10:00:00Z,1,80\n";

  private DailyFolder daily;

  @BeforeEach
  void makeFolders(@TempDir Path folder) throws IOException {
    daily =
        new DailyFolder(
            Files.createDirectory(folder.resolve("account=above")), folder.resolve("out"));
  }

  @Test
  void equalFilesInOtherPartitionsAllCountThroughRunsAndARebuild() throws IOException {
    write("account=shop/currency=USD/0.csv", ORDER);
    write("account=shop/currency=USD/copy.csv", ORDER);
    write("account=jp/currency=JPY/0.csv", ORDER);
    daily.analyze().summary();
    write("account=uk/currency=GBP/0.csv", ORDER);
    daily.analyze().summary();
    String query = "SELECT account, currency, revenue FROM events ORDER BY 1";
    List<String> expected = List.of("jp JPY 80", "shop USD 80", "uk GBP 80");
    assertThat(lines(daily.tables(), query), is(expected));

    DailyFolder.run("analyze", "--output=" + daily.output(), "--rebuild", "--sessionGap=1h")
        .summary();
    assertThat(lines(daily.tables(), query), is(expected));
    daily.analyze("--rebuild", "--columns=user_id:visitor_id").summary();
    assertThat(lines(daily.tables(), query), is(expected));
    assertThat(lines(daily.tables(), "SELECT count(user_id) FROM events"), contains("3"));
  }

  @Test
  void valuesAreUnescapedAndAFilesOwnColumnComesFirst() throws IOException {
    String line = "{\"event_time\": 1772366400%s}\n";
    write("_who=a/shelf=caf%C3%A9%2F1+1 50%/0.jsonl", line.formatted(""));
    write("_who=b/shelf=__HIVE_DEFAULT_PARTITION__/0.jsonl", line.formatted(""));
    write("_who=c/shelf=top/0.jsonl", line.formatted(", \"shelf\": \"own\""));
    write("_temporary/_who=d/shelf=top/0.jsonl", line.formatted(""));
    daily.analyze("--columns=visitor_id:_who", "--keep=shelf").summary();
    assertThat(
        lines(daily.tables(), "SELECT account, visitor_id, shelf FROM events ORDER BY 2"),
        contains("default a café/1+1 50%", "default b null", "default c own"));
  }

  @Test
  void aGlobsFoldersAreColumns() throws IOException {
    write("account=shop/day=1/0.csv", ORDER);
    write("account=shop/day=2/0.csv", ORDER);
    assertThat(
        lines(
            CommandResult.output("analyze", daily.inbox().resolve("*/day=1/*.csv"), daily.output()),
            "SELECT account FROM events"),
        contains("shop"));
  }

  @ParameterizedTest
  @CsvSource({
    "_delta_log/00000000000000000000.json, day=1, a Delta",
    "metadata/00001-a.metadata.json, data/day=1, an Iceberg",
    ".hoodie/hoodie.properties, day=1, a Hudi"
  })
  void aTableWithALogIsRefusedFromAboveAndWithin(String log, String inner, String kind)
      throws IOException {
    write("orders/" + log, "{}");
    write("orders/" + inner + "/0.csv", ORDER);
    for (String input : List.of("", "orders", "orders/**.csv", "orders/" + inner)) {
      assertThat(
          CommandResult.of("analyze", daily.inbox().resolve(input), daily.output()).refusal(),
          containsString("orders is " + kind + " table"));
    }
    write("plain/0.csv", ORDER);
    CommandResult.output("analyze", daily.inbox().resolve("pl*"), daily.output());
  }

  private void write(String path, String text) throws IOException {
    Path file = daily.inbox().resolve(path);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }
}
