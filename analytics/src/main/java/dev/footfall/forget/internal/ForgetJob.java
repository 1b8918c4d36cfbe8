package dev.footfall.forget.internal;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.FolderTables;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.spend.internal.ChannelsFile;
import dev.footfall.spread.internal.Spread;
import dev.footfall.stage.internal.Stage;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;

/**
 * The work of {@code forget}: workers stage a clean copy of each file that holds the visitors, and
 * one commit puts the copies in place under the same names.
 */
public final class ForgetJob {
  private static final ImmutableSet<Table> SOURCES_OF_TOTALS =
      ImmutableSet.of(Table.EVENTS, Table.SESSIONS, Table.CONVERSIONS, Table.ITEMS);
  private static final Pattern EXPORT = Pattern.compile("visitors/visitors-\\d+\\.parquet");

  private final ResultFolder folder;
  private final VisitorList visitors;
  private final Map<FoldKey, List<Rule>> rules;
  private final Instant started;
  private final Staging staging;
  private final StagedFile list;
  private final Reports reports;
  private final Forgotten before;
  private final KeptTotals keptTotals;
  private final SetMultimap<Table, String> files = LinkedHashMultimap.create();

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, ForgetManifest manifest) {}

  /** Lists the folder's files, and writes nothing yet. */
  public ForgetJob(
      ResultFolder folder, VisitorList visitors, Map<FoldKey, List<Rule>> rules, Instant started)
      throws IOException {
    this.rules = rules;
    this.folder = folder;
    this.visitors = visitors;
    this.started = started;
    this.staging = folder.begin();
    this.list = new StagedFile(staging.newPath(), staging.statePath("forgotten"), 0);
    this.reports = new Reports(staging.resolve(staging.newPath()));
    this.before = folder.stage(staging, this::readList);
    this.keptTotals =
        folder.stage(staging, () -> new KeptTotals(staging, folder.ledger().checkpoints()));
    for (Table table : Table.values()) {
      files.putAll(table, folder.filesOf(table.label()));
    }
  }

  private Forgotten readList() throws IOException {
    String path = folder.ledger().forgottenFile();
    return Forgotten.read(path == null ? null : folder.resolve(path));
  }

  public Staging staging() {
    return staging;
  }

  /** Stages the longer list of the forgotten, and adds the steps that erase them. */
  public void addTo(Pipeline pipeline) throws IOException {
    Forgotten all = readList();
    visitors.lines().keySet().forEach(id -> all.add(Forgotten.hashOfVisitor(id)));
    folder.ledger().dueVisitors().forEach(all::add);
    all.write(staging.resolve(list.from()));
    pipeline
        .apply("ListFiles", Spread.of(ErasureTask.class, tasks()))
        .apply("Erase", ParDo.of(new EraseFn(staging, staging.resolve(list.from()))))
        .apply("Report", reports);
  }

  private List<ErasureTask> tasks() throws IOException {
    List<ErasureTask> tasks = new ArrayList<>();
    for (Checkpoint checkpoint : folder.ledger().checkpoints()) {
      checkpoint
          .stateFiles()
          .forEach(
              path ->
                  tasks.add(
                      new ErasureTask.OfState(
                          path, rules.getOrDefault(Stage.ofStateFile(path), List.of()))));
    }
    Map<Integer, ImmutableListMultimap.Builder<Table, String>> days = new TreeMap<>();
    files.forEach(
        (table, path) ->
            days.computeIfAbsent(dayOf(path), day -> ImmutableListMultimap.builder())
                .put(table, path));
    Map<String, String> flags = folder.ledger().flags();
    String spend = folder.ledger().spendFile();
    ExtraColumns extra = ExtraColumns.of(flags);
    ListMultimap<Integer, String> added = ArrayListMultimap.create();
    for (String table : FolderTables.addedIn(flags)) {
      for (String path : folder.filesOf(table)) {
        added.put(dayOf(path), path);
        days.computeIfAbsent(dayOf(path), day -> ImmutableListMultimap.builder());
      }
    }
    SketchSize sketchSize =
        SketchSize.valueOf(flags.getOrDefault("sketchSize", "standard").toUpperCase(Locale.ROOT));
    boolean hasAllRows = files.keySet().containsAll(SOURCES_OF_TOTALS);
    Set<Integer> inState = keptTotals.days();
    days.forEach(
        (day, paths) ->
            tasks.add(
                new DayErasure(
                    day,
                    paths.build(),
                    ImmutableList.copyOf(added.get(day)),
                    extra,
                    sketchSize,
                    ChannelsFile.groupsIn(flags),
                    spend == null ? null : folder.resolve(spend),
                    Boolean.parseBoolean(flags.get("keepCase")),
                    hasAllRows,
                    inState.contains(day))));
    for (InputFile file : Storage.of(folder.root()).list(folder.resolve("visitors"))) {
      String path = file.path().substring(folder.resolve("").length());
      if (EXPORT.matcher(path).matches()) {
        tasks.add(new ErasureTask.OfExport(path));
      }
    }
    if (tasks.isEmpty()) {
      throw new UnusableInputException(
          folder.root() + " has lost its tables. Restore them, or delete the folder.");
    }
    return tasks;
  }

  private static int dayOf(String path) {
    String date = path.substring(path.indexOf('=') + 1, path.lastIndexOf('/'));
    return (int) LocalDate.parse(date).toEpochDay();
  }

  /** Once the pipeline has finished, says what the commit is to do. */
  public Prepared prepare() throws IOException {
    List<ErasureReport> done =
        reports.read().stream().map(text -> Json.read(text, ErasureReport.class)).toList();
    List<StagedFile> moves = new ArrayList<>();
    done.forEach(report -> moves.addAll(report.replacements()));
    moves.addAll(
        keptTotals.without(done.stream().flatMap(report -> report.shares().stream()).toList()));
    moves.sort(Comparator.comparing(StagedFile::to));
    ForgetManifest manifest = manifest(done, moves);
    // Last, and with a new name: a staged file that is lost would otherwise pass for moved.
    moves.add(list);
    Ledger ledger = folder.ledger();
    Ledger after =
        new Ledger(
            ledger.flags(),
            ledger.inputs(),
            ledger.checkpoints(),
            list.to(),
            ledger.spendFile(),
            ledger.lastStreamRun(),
            Set.of());
    List<String> deletes = Stream.ofNullable(ledger.forgottenFile()).toList();
    return new Prepared(
        new Commit(moves, deletes, after, Json.MAPPER.valueToTree(manifest)), manifest);
  }

  private ForgetManifest manifest(List<ErasureReport> done, List<StagedFile> moves) {
    Set<Long> found = new HashSet<>();
    Map<String, Long> erasedRows = new TreeMap<>();
    for (ErasureReport report : done) {
      found.addAll(report.found());
      report.erasedRows().forEach((table, rows) -> erasedRows.merge(table, rows, Long::sum));
    }
    Map<String, Integer> absent =
        Maps.filterKeys(visitors.lines(), id -> !found.contains(Forgotten.hashOfVisitor(id)));
    List<String> unknown =
        Maps.filterKeys(absent, id -> !before.hasVisitor(id)).values().stream()
            .map(String::valueOf)
            .toList();
    List<String> warnings = new ArrayList<>();
    if (!unknown.isEmpty()) {
      warnings.add(
          "No visitor has the id on line %s of %s. Write ids as in the visitor_id column; Adobe's are high:low."
              .formatted(Spelling.few(unknown), visitors.path()));
    }
    if (TotalRows.TABLES.stream().anyMatch(files::containsKey)
        && (!files.keySet().containsAll(SOURCES_OF_TOTALS)
            || done.stream().anyMatch(ErasureReport::totalsAreStale))) {
      warnings.add(
          "Totals and sketches, which hold no ids, still count these visitors on days that lack the events, sessions, conversions or items table.");
    }
    return new ForgetManifest(
        ResultFolder.MANIFEST_VERSION,
        staging.run(),
        "forget",
        started.toString(),
        Instant.now().toString(),
        new ForgetManifest.Visitors(
            visitors.lines().size() - absent.size(),
            absent.size() - unknown.size(),
            unknown.size()),
        RunCounts.NONE,
        erasedRows,
        moves.stream()
            .filter(file -> file.to().endsWith(".parquet"))
            .map(file -> new RunManifest.Output(file.to(), file.rows()))
            .toList(),
        warnings);
  }

  private static final class EraseFn extends DoFn<ErasureTask, String> {
    private static final long serialVersionUID = 1;

    private final Staging staging;
    private final String list;

    EraseFn(Staging staging, String list) {
      this.staging = staging;
      this.list = list;
    }

    @ProcessElement
    public void process(
        @Element ErasureTask task, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      out.output(Json.write(task.run(new Eraser(staging, Forgotten.read(list)))));
    }
  }
}
