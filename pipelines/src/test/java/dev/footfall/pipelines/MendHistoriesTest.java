package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.agreesWith;
import static dev.footfall.testing.FolderMatchers.hasCountsThatAddUp;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.startsWith;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.Oracle;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import dev.footfall.testing.Rows;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.server.S3Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Days come in any order, with late rows, corrections, erasures, compactions and new rules between
 * them. Each file is deleted once it is read, and the tables must be those of one run over what
 * then stands.
 */
class MendHistoriesTest {
  private static final int DAYS = 6;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"table,1", "adobe,2"})
  void anyHistoryGivesTheOraclesTables(String source, int seed) throws IOException {
    Path output = folder.resolve("out");
    new History(source, seed, output.toString(), List.of(), () -> output).play();
  }

  @ParameterizedTest
  @Tag("slow")
  @CsvSource({"table,3", "table,4", "table,5", "table,6", "adobe,7", "adobe,8"})
  void soDoMoreOfThem(String source, int seed) throws IOException {
    anyHistoryGivesTheOraclesTables(source, seed);
  }

  @Test
  void anExpiryChangesNothingOfWhatIsMendedAfterIt() throws IOException {
    Path output = folder.resolve("out");
    new History("table", 10, output.toString(), List.of(), () -> output).playWithExpiry();
  }

  @Test
  @Tag("slow")
  void aHistoryOnS3GivesTheOraclesTables() throws Exception {
    assumeTrue(S3Server.isInstalled(), "no S3 server is installed");
    try (S3Server server = S3Server.start(Files.createDirectory(folder.resolve("s3")))) {
      String output = server.createBucket("histories") + "/out";
      new History(
              "table",
              9,
              output,
              List.of("--endpoint=" + server.endpoint()),
              () -> server.download(output, Files.createTempDirectory(folder, "copy")))
          .play();
    }
  }

  private final class History {
    private final Random random;
    private final boolean isAdobe;
    private final String output;
    private final List<String> storeFlags;
    private final IOSupplier<Path> localCopy;
    private final DailyFolder daily = DailyFolder.in(folder);
    private final List<List<Row>> files;
    private final Map<Integer, List<Row>> delivered = new TreeMap<>();
    private final Set<String> erased = new HashSet<>();
    private UnaryOperator<Oracle> rules = oracle -> oracle;

    History(
        String source, int seed, String output, List<String> storeFlags, IOSupplier<Path> localCopy)
        throws IOException {
      this.random = new Random(seed);
      this.isAdobe = source.equals("adobe");
      this.output = output;
      this.storeFlags = storeFlags;
      this.localCopy = localCopy;
      Traffic traffic = isAdobe ? Traffic.adobe() : Traffic.table().withPeople();
      this.files =
          new ArrayList<>(
                  Rows.byDay(traffic.withSeed(seed).withDays(DAYS).withHits(1_200)).values())
              .subList(0, DAYS);
    }

    void play() throws IOException {
      for (int move = 0; move < 12; move++) {
        int from = random.nextInt(DAYS - 1);
        Row late = files.get(from).remove(random.nextInt(files.get(from).size()));
        files.get(from + 1 + random.nextInt(DAYS - 1 - from)).add(late);
      }
      List<Integer> order = new ArrayList<>(IntStream.range(0, DAYS).boxed().toList());
      Collections.swap(order, 1 + random.nextInt(2), 3 + random.nextInt(3));
      List<IORunnable> changes =
          new ArrayList<>(
              List.of(
                  this::correct, this::erase, this::changeRules, this::correct, this::changeRules));
      Collections.shuffle(changes, random);
      for (int step = 0; step < DAYS; step++) {
        deliver(order.get(step), files.get(order.get(step)));
        if (step > 0) {
          changes.get(step - 1).run();
        }
        if (step > 1 && random.nextBoolean()) {
          command("compact", "--input=" + output);
        }
        if (step == DAYS / 2) {
          assertThat(tables(), agreesWith(oracle()));
        }
      }
      OutputFolder mended = tables();
      assertThat(mended, allOf(agreesWith(oracle()), hasCountsThatAddUp()));
      write(0, rows());
      Path once = folder.resolve("once");
      String[] flags = oracle().flags().toArray(String[]::new);
      assertThat(
          mended, hasSameTablesAs(CommandResult.output("analyze", daily.inbox(), once, flags)));
    }

    /** The first day expires. Its touches must go on earning credit through every later mend. */
    void playWithExpiry() throws IOException {
      for (int day = 0; day < DAYS - 1; day++) {
        deliver(day, files.get(day));
      }
      command("expire", "--input=" + output, "--before=2026-03-02");
      command("compact", "--input=" + output);
      Instant reach = Instant.parse("2026-03-04T00:00:00Z");
      Row tooLate = Row.event("old", Instant.parse("2026-03-02T01:00:00Z"));
      List<Row> last = new ArrayList<>(files.get(DAYS - 1));

      last.addAll(List.of(Row.event("late", reach), tooLate));
      deliver(DAYS - 1, last);
      command("analyze", "--rebuild", "--output=" + output);

      OutputFolder mended = tables();
      assertThat(lines(mended, "SELECT raw FROM rejects"), contains(startsWith("old,")));
      last.remove(tooLate);
      write(0, rows());
      Path once = folder.resolve("once");
      CommandResult.output("analyze", daily.inbox(), once);
      for (Path whole : List.of(once, localCopy.get())) {
        PathUtils.deleteDirectory(whole.resolve("rejects"));
      }
      for (String table : OutputFolder.of(once).tables()) {
        FileUtils.deleteDirectory(once.resolve(table + "/date=2026-03-01").toFile());
      }
      assertThat(mended, hasSameTablesAs(OutputFolder.of(once)));
    }

    private void deliver(int number, List<Row> rows) throws IOException {
      delivered.put(number, rows);
      write(number, rows);
      command(
          "analyze",
          "--input=" + daily.inbox(),
          "--output=" + output,
          "--buckets=" + (1 + random.nextInt(2)));
      daily.emptyInbox();
    }

    private void write(int number, List<Row> rows) throws IOException {
      if (isAdobe) {
        LocalDateTime period = LocalDateTime.of(2026, 3, 1 + number, 0, 0);
        AdobeFeed.create().writeDelivery(daily.inbox(), period, rows);
      } else {
        daily.deliver(Integer.toString(number), rows);
      }
    }

    /** Some rows go, some change, and some are there twice. */
    private void correct() throws IOException {
      int number = Iterables.get(delivered.keySet(), random.nextInt(delivered.size()));
      List<Row> corrected = new ArrayList<>();
      for (Row row : delivered.get(number)) {
        switch (random.nextInt(20)) {
          case 0 -> {}
          case 1 -> corrected.add(changed(row));
          case 2 -> corrected.addAll(List.of(row, row));
          default -> corrected.add(row);
        }
      }
      deliver(number, corrected);
    }

    /**
     * A row with a copy stays as it is. The two would tie on time and id, and the oracle does not
     * know which of two contents comes first.
     */
    private Row changed(Row row) {
      boolean hasCopy =
          Stream.of(files, delivered.values())
              .anyMatch(all -> Iterables.frequency(Iterables.concat(all), row) > 1);
      return hasCopy ? row : row.with(isAdobe ? "post_evar5" : "page_name", "mended");
    }

    /** Of visitors whose rows bear on no one else's, since an erasure rewrites no credit. */
    private void erase() throws IOException {
      Set<String> linked = new HashSet<>();
      for (Row row : Iterables.concat(files)) {
        if (Stream.of("user_id", "order_id", "post_purchaseid")
            .anyMatch(id -> row.get(id) != null)) {
          linked.add(DailyFolder.visitorOf(row));
        }
      }
      lines(tables(), "SELECT DISTINCT visitor_id FROM sessions ORDER BY 1").stream()
          .filter(id -> !linked.contains(id) && random.nextInt(4) == 0)
          .forEach(erased::add);
      Path ids = Files.write(folder.resolve("ids.txt"), erased);
      command("forget", "--input=" + output, "--visitors=" + ids);
    }

    private void changeRules() {
      Duration gap = Duration.ofMinutes(5 + random.nextInt(60));
      Duration lookback = Duration.ofHours(10 + random.nextInt(60));
      Duration dedup = Duration.ofSeconds(random.nextInt(2) * 7200);
      boolean keepsCase = random.nextBoolean();
      rules =
          oracle -> {
            Oracle changed =
                oracle
                    .withSessionGap(gap)
                    .withSessionsByGap()
                    .withLookback(lookback)
                    .withDedupWindow(dedup);
            return keepsCase ? changed.withKeepCase() : changed;
          };
      List<String> arguments = Lists.newArrayList("analyze", "--rebuild", "--output=" + output);
      arguments.addAll(oracle().flags());
      if (!keepsCase) {
        arguments.add("--keepCase=false");
      }
      command(arguments.toArray(String[]::new));
    }

    private void command(String... arguments) {
      CommandResult.of(Stream.concat(Stream.of(arguments), storeFlags.stream()).toList()).summary();
    }

    private List<Row> rows() {
      return delivered.values().stream()
          .flatMap(List::stream)
          .filter(row -> !erased.contains(DailyFolder.visitorOf(row)))
          .toList();
    }

    private Oracle oracle() {
      return rules.apply(Oracle.of(rows()));
    }

    private OutputFolder tables() throws IOException {
      return OutputFolder.of(localCopy.get());
    }
  }
}
