package dev.footfall.testing;

import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.is;

import java.nio.file.Files;
import java.nio.file.Path;
import org.hamcrest.Matcher;
import org.hamcrest.StringDescription;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FolderMatchersTest {
  private static final Oracle ORACLE =
      Oracle.of(Traffic.table().withHits(200)).withModels("linear");

  @TempDir Path temp;

  @Test
  void otherIdsAgreeWithTheOracleButNotWithAnotherFolder() throws Exception {
    OutputFolder renamed =
        write(
            "UPDATE events SET session_id = md5(session_id)",
            "UPDATE sessions SET session_id = md5(session_id)",
            "UPDATE touches SET session_id = md5(session_id)",
            "UPDATE conversions SET session_id = md5(session_id)");
    assertThat(renamed, agreesWith(ORACLE));
    assertThat(mismatch(renamed, hasSameTablesAs(write())), containsString("has session_id"));
  }

  @Test
  void roundingAndOpenRowsDoNotMatter() throws Exception {
    OutputFolder folder =
        write("UPDATE attribution SET weight = weight * (1 + 1e-12), is_open = true");
    assertThat(folder, agreesWith(ORACLE));
    assertThat(folder, hasSameTablesAs(write()));
    assertThat(folder.value("SELECT sum(events) FROM daily"), is(ORACLE.counts().get("kept")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          UPDATE daily SET bounces = -1                        | the nearest has bounces -1
          UPDATE attribution SET weight = weight * 1.000001    | the nearest has weight
          DELETE FROM hourly WHERE rowid = 0                   | 1 missing and 0 unexpected
          INSERT INTO items FROM items LIMIT 1                 | 0 missing and 1 unexpected
          UPDATE items SET conversion_id = md5(conversion_id)  | not in conversions
          UPDATE events SET event_key = md5(kind)              | is not unique
          ALTER TABLE sessions DROP entry_page                 | sessions: no column [entry_page]
          DELETE FROM daily                                    | daily: no Parquet file
          """)
  void saysHowAFolderIsWrong(String damage, String message) throws Exception {
    assertThat(mismatch(write(damage), agreesWith(ORACLE)), containsString(message));
  }

  @Test
  void aSketchOfTheWrongSizeDisagrees() throws Exception {
    OutputFolder folder = write("UPDATE uniques SET sketch = " + OracleFolder.sketchOf(500));
    assertThat(mismatch(folder, agreesWith(ORACLE)), containsString("the nearest has visitors"));
    assertThat(mismatch(folder, hasSameTablesAs(write())), containsString("uniques:"));
    assertThat(folder, agreesWith(ORACLE, "sessions", "attribution"));
  }

  @Test
  void everyRowReadMustBeAccountedFor() throws Exception {
    String manifest =
        """
        {"counts": {"read": %d, "kept": 5, "excluded": 2, "duplicates": 1, "sampled_out": 0,
         "rejected": 0}, "excluded_by_reason": {"hit_source": %d}, "rejected_by_reason": {}}""";
    OutputFolder folder = OutputFolder.of(temp);
    assertThat(mismatch(folder, hasCountsThatAddUp()), containsString("no manifest"));
    Path runs = Files.createDirectory(temp.resolve("_runs"));
    Files.writeString(runs.resolve("1.json"), manifest.formatted(8, 2));
    assertThat(folder, hasCountsThatAddUp());
    Files.writeString(runs.resolve("2.json"), manifest.formatted(9, 1));
    assertThat(mismatch(folder, hasCountsThatAddUp()), containsString("run 2 accounts for 8 rows"));
    assertThat(mismatch(folder, hasCountsThatAddUp()), containsString("run 2 excluded 2"));
    assertThat(folder.counts().get("read"), is(17L));
  }

  private OutputFolder write(String... changes) throws Exception {
    return OracleFolder.write(ORACLE, Files.createTempDirectory(temp, "output"), changes);
  }

  private static String mismatch(OutputFolder folder, Matcher<OutputFolder> matcher) {
    assertThat(matcher.matches(folder), is(false));
    StringDescription description = new StringDescription();
    matcher.describeMismatch(folder, description);
    return description.toString();
  }
}
