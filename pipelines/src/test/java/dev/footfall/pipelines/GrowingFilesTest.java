package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;

import com.google.common.collect.Iterables;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Traffic;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input that is not all there yet, or is there twice in part. */
class GrowingFilesTest {
  private static final String CUT =
      "visitor_id,event_time,order_id,revenue\nann,2026-03-01T10:00:00Z,1,5\nbob,2026-03-01T11:00:00Z,2,12";
  private static final String WHOLE = CUT + "50\ncat,2026-03-01T12:00:00Z,3,7\n";

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void makeFolders() throws IOException {
    daily = DailyFolder.in(folder);
  }

  @Test
  void aCutLineIsMendedOnceItsFileGrows() throws IOException {
    write("log.csv", CUT);
    daily.analyze().summary();
    assertThat(revenues(), contains("5", "12"));

    write("log.csv", WHOLE);
    assertThat(
        daily.analyze().summary(),
        containsString("log.csv has grown, and its rows replace those that run 1 read."));
    assertThat(revenues(), contains("5", "1250", "7"));
    assertThat(daily.analyze().summary(), containsString("nothing new"));
  }

  @Test
  void aFileThatGrowsBehindSettledDaysNeedsNoOtherFile() throws IOException {
    Traffic traffic = Traffic.table().withDays(5).withHits(750);
    daily.runEach(List.of(traffic.day(0)));
    daily.deliver("1", traffic.day(1));
    Path file = daily.inbox().resolve("1.csv");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length / 2));
    daily.analyze().summary();
    daily.deliver("2", Iterables.concat(traffic.day(2), traffic.day(3)));
    daily.analyze().summary();

    Files.write(file, whole);
    daily.deliver("4", traffic.day(4));
    daily.discard("0.csv", "2.csv");

    assertThat(daily.analyze().summary(), containsString("state after run 1"));
    assertThat(daily.tables(), allOf(hasSameTablesAs(oneRunOver(traffic)), hasCountsThatAddUp()));
  }

  @Test
  void aGzippedLogGrowsByMembers() throws IOException {
    appendPacked("log.csv.gz", CUT);
    daily.analyze().summary();
    appendPacked("log.csv.gz", WHOLE.substring(CUT.length()));
    daily.analyze().summary();
    assertThat(revenues(), contains("5", "1250", "7"));
  }

  @Test
  void aLogThatGrewAndWasRotatedCountsOnce() throws IOException {
    write("log.csv", CUT);
    daily.analyze().summary();
    write("log.csv.1", WHOLE);
    write("log.csv", "visitor_id,event_time,order_id,revenue\ndan,2026-03-01T13:00:00Z,4,9\n");
    daily.analyze().summary();
    assertThat(revenues(), contains("5", "1250", "7", "9"));
  }

  @Test
  void aShorterOrGzippedCopyAddsNothing() throws IOException {
    write("a.csv", CUT);
    write("b.csv", WHOLE);
    appendPacked("c.csv.gz", WHOLE);
    assertThat(daily.analyze().summary(), containsString("Skipped 2 files"));
    write("d.csv", CUT + "5");
    assertThat(daily.analyze().summary(), containsString("nothing new"));
    assertThat(revenues(), contains("5", "1250", "7"));
  }

  @Test
  void aPartThatComesDaysAfterItsDeliveryJoinsIt() throws IOException {
    Traffic traffic = Traffic.adobe().withDays(4).withHits(600);
    AdobeFeed.create().withParts(2).write(daily.inbox(), traffic.day(0));
    Path delayed = Files.createDirectory(folder.resolve("delayed"));
    List<String> last = List.of("02-demoshop_2026-03-01.tsv.gz", "demoshop_2026-03-01.txt");
    move(last, daily.inbox(), delayed);
    daily.analyze().summary();
    daily.runEach(List.of(Iterables.concat(traffic.day(1), traffic.day(2), traffic.day(3))));
    move(last, delayed, daily.inbox());
    daily.analyze().summary();
    assertThat(daily.tables(), hasSameTablesAs(oneRunOver(traffic)));
  }

  @Test
  void aManifestThatComesAfterItsDataIsCheckedOnce() throws IOException {
    AdobeFeed.create().withParts(2).write(daily.inbox(), Traffic.adobe().withHits(100).day(0));
    Path manifest = daily.inbox().resolve("demoshop_2026-03-01.txt");
    String text = Files.readString(manifest);
    Files.delete(manifest);
    daily.analyze().summary();

    Files.writeString(manifest, text.replace("02-demoshop", "03-demoshop"));
    assertThat(
        daily.analyze().refusal(), containsString("03-demoshop_2026-03-01.tsv.gz is missing"));
    String wrongDigests = text.replaceAll("(?i)(MD5-Digest: )\\w+", "$1abc");
    Files.writeString(manifest, wrongDigests);
    assertThat(daily.analyze().refusal(), containsString("but its manifest says abc"));
    Files.writeString(manifest, text);
    assertThat(daily.analyze().summary(), containsString("nothing new"));
    Files.writeString(manifest, wrongDigests);
    assertThat(daily.analyze().summary(), containsString("nothing new"));
  }

  @Test
  void dataIsNotPassedOverForItsName() throws IOException {
    write("license_sales.csv", WHOLE);
    write("LICENSE.txt", "Use it freely.");
    write("day2.csv.zst", "packed");
    assertThat(daily.analyze().refusal(), containsString("day2.csv.zst is compressed with zst"));
    write("day2.csv", "visitor_id,event_time,order_id,revenue\ndan,2026-03-02T13:00:00Z,4,9\n");
    daily.analyze().summary();
    assertThat(revenues(), contains("5", "1250", "7", "9"));
  }

  private OutputFolder oneRunOver(Traffic traffic) throws IOException {
    DailyFolder once = DailyFolder.in(folder.resolve("once"));
    once.runEach(List.of(traffic));
    return once.tables();
  }

  private List<String> revenues() {
    return lines(daily.tables(), "SELECT revenue FROM events ORDER BY event_time");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(daily.inbox().resolve(name), text);
  }

  private void appendPacked(String name, String text) throws IOException {
    try (OutputStream out =
        new GZIPOutputStream(Files.newOutputStream(daily.inbox().resolve(name), CREATE, APPEND))) {
      out.write(text.getBytes(UTF_8));
    }
  }

  private static void move(List<String> names, Path from, Path to) throws IOException {
    for (String name : names) {
      Files.move(from.resolve(name), to.resolve(name));
    }
  }
}
