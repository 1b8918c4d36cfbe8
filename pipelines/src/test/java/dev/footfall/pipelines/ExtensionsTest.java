package dev.footfall.pipelines;

import static dev.footfall.pipelines.CommandResult.lines;
import static dev.footfall.testing.FolderMatchers.hasSameTablesAs;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.allOf;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.containsString;
import static org.hamcrest.Matchers.endsWith;
import static org.hamcrest.Matchers.everyItem;
import static org.hamcrest.Matchers.hasItem;
import static org.hamcrest.Matchers.hasSize;
import static org.hamcrest.Matchers.is;
import static org.hamcrest.Matchers.not;
import static org.hamcrest.Matchers.nullValue;

import com.google.common.collect.ObjectArrays;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.engine.Extension;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import dev.footfall.options.RulesOptions;
import dev.footfall.options.internal.RuleJars;
import dev.footfall.table.TableBuilder;
import dev.footfall.table.TableDefinition;
import dev.footfall.testing.OutputFolder;
import dev.footfall.testing.Row;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.beam.sdk.options.FileStagingOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.commons.io.function.IOSupplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Users' own rules and tables, and the jars of {@code --rules}. */
class ExtensionsTest {
  private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
  private static final String SERVICES = "META-INF/services/" + Extension.class.getName();
  private static final Outlet<Event> FIRSTS = new Outlet<>("firsts", EventCodec.INSTANCE);

  @TempDir Path folder;
  private DailyFolder daily;

  @BeforeEach
  void deliverTheFirstDays() throws IOException {
    daily = DailyFolder.in(folder);
    // It takes ten rows to move the horizon, so one visitor comes every hour.
    List<Row> rows = new ArrayList<>(List.of(visit("ann", 0)));
    for (int hour = 0; hour <= 72; hour++) {
      rows.add(Row.event("bob", NOON.plus(Duration.ofHours(hour))));
    }
    daily.deliver("0", rows);
  }

  @Test
  void aFolderRefusesARunThatLacksItsRulesUnlessItRebuilds() throws IOException {
    analyze(FirstVisits.class).summary();
    daily.deliver("1", List.of(visit("ann", 4)));

    assertThat(
        daily.analyze().refusal(),
        containsString("lacks: find_firsts, firsts. Name their jar in --rules"));
    analyze(FirstVisits.class).summary();
    assertThat(firsts(), contains("ann 2026-03-01", "bob 2026-03-01"));

    daily.analyze("--rebuild").summary();
    assertThat(daily.tables().tables(), not(hasItem("firsts")));
  }

  @Test
  void aRuleThatIsAddedLaterWarnsOnceAndBeginsAtTheHorizonUntilARebuild() throws IOException {
    daily.analyze().summary();
    daily.deliver("1", List.of(visit("ann", 4)));

    assertThat(analyze(FirstVisits.class).err(), containsString("begins find_firsts, firsts"));
    assertThat(firsts(), contains("ann 2026-03-05", "bob 2026-03-03"));
    assertThat(analyze(FirstVisits.class).err(), not(containsString("begins")));

    daily.discard("0.csv");
    analyze(FirstVisits.class, "--rebuild").summary();
    assertThat(firsts(), contains("ann 2026-03-01", "bob 2026-03-01"));
    assertThat(analyze(FirstVisits.class, "--rebuild").summary(), containsString("nothing new"));
  }

  @Test
  void eventsThatARuleDropsOrChangesAreFoldedAgainAsTheyWereRead() throws IOException {
    OutputFolder plain = CommandResult.output("analyze", daily.inbox(), folder.resolve("plain"));
    analyze(Meddling.class).summary();
    assertThat(
        lines(daily.tables(), "SELECT visitor_id, page_name, count(*) FROM events GROUP BY ALL"),
        contains("bob changed 73"));
    daily.emptyInbox();

    daily.rebuild().summary();

    assertThat(daily.tables(), hasSameTablesAs(plain));
  }

  @Test
  void aRebuildFillsInThePastOfARuleThatIsAddedLater() throws IOException {
    daily.analyze().summary();
    daily.deliver("1", List.of(visit("ann", 4)));

    assertThat(analyze(FirstVisits.class, "--rebuild").err(), not(containsString("begins")));
    assertThat(firsts(), contains("ann 2026-03-01", "bob 2026-03-01"));
  }

  @Test
  void aUsersTableIsCompactedAndExpiredWithoutItsJar() throws IOException {
    daily.deliver("1", IntStream.range(0, 40).mapToObj(i -> visit("v" + i, i % 2)).toList());
    analyze(FirstVisits.class, "--buckets=3", "--allowedLateness=0").summary();
    List<String> all = firsts();

    daily.on("compact").summary();
    assertThat(daily.tables().files("firsts"), hasSize(2));
    assertThat(firsts(), is(all));

    daily.on("expire", "--before=2026-03-02").summary();
    assertThat(firsts(), hasSize(20));
    assertThat(firsts(), everyItem(endsWith("2026-03-02")));
  }

  @Test
  void aTakenNameIsRefused() throws IOException {
    assertThat(
        analyze(TakenTable.class).refusal(),
        containsString("has a table named sessions, and that name is taken"));
    assertThat(
        analyze(TakenRule.class).refusal(),
        containsString("has a rule named dedup, and that name is taken"));
  }

  @Test
  void aTableMustNameItsVisitorOrSayThatItHasNone() throws IOException {
    assertThat(
        analyze(NoVisitorId.class).refusal(),
        containsString("the table firsts: add visitorId, or say holdsNoVisitorData"));
    analyze(NoVisitorData.class).summary();
    assertThat(lines(daily.tables(), "SELECT count(*) FROM firsts"), contains("2"));
  }

  @Test
  void aJarThatWouldAddNothingIsRefused() throws IOException {
    Path missing = folder.resolve("missing.jar");
    Path text = Files.writeString(folder.resolve("text.jar"), "class Rule {}");
    Path unloaded = jar(SERVICES, FirstVisits.class.getName());

    assertThat(daily.analyze("--rules=" + missing).refusal(), containsString("no file " + missing));
    assertThat(
        daily.forget(text, "--rules=" + missing).refusal(), containsString("no file " + missing));
    assertThat(daily.analyze("--rules=" + text).refusal(), containsString("not a jar"));
    for (Path empty : List.of(jar("readme.txt", ""), jar(SERVICES, "# none yet\n"))) {
      assertThat(
          daily.analyze("--rules=" + empty).refusal(), containsString("registers no extension"));
    }
    assertThat(
        daily.analyze("--rules=" + unloaded).refusal(), containsString("not on the class path"));
    assertThat(
        analyze(jar(SERVICES, "com.example.Misspelt")).refusal(),
        allOf(containsString("cannot be loaded"), containsString("com.example.Misspelt")));
    assertThat(Files.exists(daily.output()), is(false));
  }

  @Test
  void theJarsJoinAListOfFilesToStageButDoNotReplaceTheClassPath() throws IOException {
    Path jar = jar(SERVICES, FirstVisits.class.getName());
    assertThat(
        staged(jar, "--filesToStage=footfall.jar"), contains("footfall.jar", jar.toString()));
    assertThat(staged(jar), nullValue());
  }

  private static List<String> staged(Path jar, String... flags) throws IOException {
    FileStagingOptions options =
        PipelineOptionsFactory.fromArgs(flags).as(FileStagingOptions.class);
    options.as(RulesOptions.class).setRules(jar.toString());
    return onClassPath(
        jar,
        () -> {
          RuleJars.checkAndStage(options.as(RulesOptions.class));
          return options.getFilesToStage();
        });
  }

  private static Row visit(String visitor, int day) {
    return Row.event(visitor, NOON.plus(Duration.ofDays(day)));
  }

  private List<String> firsts() {
    return lines(daily.tables(), "SELECT visitor_id, date FROM firsts ORDER BY ALL");
  }

  private CommandResult analyze(Class<? extends Extension> extension, String... flags)
      throws IOException {
    return analyze(jar(SERVICES, extension.getName()), flags);
  }

  private CommandResult analyze(Path jar, String... flags) throws IOException {
    return onClassPath(jar, () -> daily.analyze(ObjectArrays.concat(flags, "--rules=" + jar)));
  }

  private Path jar(String entry, String text) throws IOException {
    Path jar = Files.createTempFile(folder, "rules", ".jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      zip.putNextEntry(new ZipEntry(entry));
      zip.write(text.getBytes(UTF_8));
    }
    return jar;
  }

  private static <T> T onClassPath(Path jar, IOSupplier<T> work) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, before)) {
      thread.setContextClassLoader(loader);
      return work.get();
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  private static TableBuilder<Event> table(String name) {
    return TableDefinition.of(name, FIRSTS)
        .onDay(event -> event.localTime().toLocalDate())
        .account(Event::account);
  }

  /** A table of each visitor's first event. */
  public static class FirstVisits implements Extension {
    @Override
    public List<Rule> rules(FoldKey stage) {
      return stage == FoldKey.VISITOR ? List.of(new FindFirsts()) : List.of();
    }

    @Override
    public List<TableDefinition> tables() {
      return List.of(table("firsts").visitorId(Event::visitorId).build());
    }
  }

  public static final class TakenTable extends FirstVisits {
    @Override
    public List<TableDefinition> tables() {
      return List.of(table("sessions").visitorId(Event::visitorId).build());
    }
  }

  public static final class TakenRule extends FirstVisits {
    @Override
    public List<Rule> rules(FoldKey stage) {
      return List.of(Deduplicate.create().rule());
    }
  }

  public static final class NoVisitorId extends FirstVisits {
    @Override
    public List<TableDefinition> tables() {
      return List.of(table("firsts").text("who", Event::visitorId).build());
    }
  }

  public static final class NoVisitorData extends FirstVisits {
    @Override
    public List<TableDefinition> tables() {
      return List.of(table("firsts").holdsNoVisitorData().build());
    }
  }

  /** Drops the events of one visitor, and changes the others. */
  public static final class Meddling implements Extension, Rule {
    @Override
    public List<Rule> rules(FoldKey stage) {
      return stage == FoldKey.VISITOR ? List.of(this) : List.of();
    }

    @Override
    public List<TableDefinition> tables() {
      return List.of();
    }

    @Override
    public List<Outlet<?>> outlets() {
      return List.of();
    }

    @Override
    public Fold start(Visitor visitor, Emitter out) {
      return new Fold() {
        @Override
        public void add(Event event) {
          if (!visitor.key().equals("ann")) {
            out.pass(event.toBuilder().pageName("changed").build());
          }
        }

        @Override
        public void advanceTo(long time) {}

        @Override
        public long deadline() {
          return END;
        }

        @Override
        public void save(Encoder state) {}

        @Override
        public void restore(Decoder state, int version) {}
      };
    }
  }

  private record FindFirsts() implements Rule {
    @Override
    public String name() {
      return "find_firsts";
    }

    @Override
    public List<Outlet<?>> outlets() {
      return List.of(FIRSTS);
    }

    @Override
    public Fold start(Visitor visitor, Emitter out) {
      return new Fold() {
        private long deadline = END;

        @Override
        public void add(Event event) {
          advanceTo(event.timeMicros());
          if (deadline == END) {
            out.emit(FIRSTS, event);
          }
          deadline = event.timeMicros() + Duration.ofDays(30).toNanos() / 1000;
          out.pass(event);
        }

        @Override
        public void advanceTo(long time) {
          deadline = deadline <= time ? END : deadline;
        }

        @Override
        public long deadline() {
          return deadline;
        }

        @Override
        public void save(Encoder state) {
          state.writeLong(deadline);
        }

        @Override
        public void restore(Decoder state, int version) {
          deadline = state.readLong();
        }
      };
    }
  }
}
