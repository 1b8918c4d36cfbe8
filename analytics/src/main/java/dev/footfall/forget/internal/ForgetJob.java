package dev.footfall.forget.internal;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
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
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.commons.io.function.IOConsumer;

/**
 * The work of {@code forget}: workers find the users' devices, and stage a clean copy of each file
 * that holds any of them. One commit puts the copies in place under the same names.
 */
public final class ForgetJob {
  private static final ImmutableSet<Table> SOURCES_OF_TOTALS =
      ImmutableSet.of(Table.EVENTS, Table.SESSIONS, Table.CONVERSIONS, Table.ITEMS);
  private static final Pattern EXPORT = Pattern.compile("visitors/visitors-\\d+\\.parquet");

  private final ResultFolder folder;
  private final List<IdList> lists;
  private final Map<FoldKey, List<Rule>> rules;
  private final Instant started;
  private final Staging staging;
  private final StagedFile list;
  private final Reports reports;
  private final Forgotten before;
  private final UserSearch.Found ofUsers = UserSearch.Found.nothing();
  private final KeptTotals keptTotals;
  private final SetMultimap<Table, String> files = LinkedHashMultimap.create();

  /** A commit, and what to say once it is made. */
  public record Prepared(Commit commit, ForgetManifest manifest) {}

  /**
   * Lists the folder's files, and writes nothing yet. With no list, it erases only the devices that
   * are due.
   */
  public ForgetJob(
      ResultFolder folder, List<IdList> lists, Map<FoldKey, List<Rule>> rules, Instant started)
      throws IOException {
    this.rules = rules;
    this.folder = folder;
    this.lists = lists;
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

  /** Runs a pipeline, or two if there are users to find, and says what the commit is to do. */
  public Prepared prepare(PipelineOptions options, IOConsumer<Pipeline> runToEnd)
      throws IOException {
    Forgotten all = readList();
    lists.forEach(ids -> ids.lines().keySet().forEach(id -> all.add(ids.kind().hashOf(id))));
    ofUsers.devices().addAll(folder.ledger().dueVisitors());
    boolean erasesUsers = lists.stream().anyMatch(ids -> ids.kind() == IdList.Kind.USER);
    List<ErasureTask> tasks = tasks();
    if (erasesUsers) {
      search(all, Pipeline.create(options), runToEnd);
    }
    Iterables.concat(ofUsers.devices(), ofUsers.rows()).forEach(all::add);
    all.write(staging.resolve(list.from()));
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("ListFiles", Spread.of(ErasureTask.class, tasks))
        .apply("Erase", ParDo.of(new EraseFn(staging, staging.resolve(list.from()), erasesUsers)))
        .apply("Report", reports);
    runToEnd.accept(pipeline);
    return commitOf(
        reports.read().stream().map(text -> Json.read(text, ErasureReport.class)).toList());
  }

  private void search(Forgotten users, Pipeline pipeline, IOConsumer<Pipeline> runToEnd)
      throws IOException {
    List<UserSearch.Task> tasks = new ArrayList<>();
    for (String path : stateFiles()) {
      tasks.add(new UserSearch.Task(List.of(folder.resolve(path)), rulesOf(path)));
    }
    UserSearch.TABLES.stream()
        .flatMap(table -> files.get(table).stream())
        .collect(
            Collectors.groupingBy(
                ForgetJob::dayOf, Collectors.mapping(folder::resolve, Collectors.toList())))
        .forEach((day, paths) -> tasks.add(new UserSearch.Task(paths, null)));
    for (List<String> paths : setAsideFiles()) {
      tasks.add(new UserSearch.Task(paths.stream().map(folder::resolve).toList(), null));
    }
    if (tasks.isEmpty()) {
      return;
    }
    String sought = staging.resolve(staging.newPath());
    users.write(sought);
    Reports found = new Reports(staging.resolve(staging.newPath()));
    pipeline
        .apply("ListFiles", Spread.of(UserSearch.Task.class, tasks))
        .apply("Search", ParDo.of(new UserSearch.SearchFn(sought)))
        .apply("Report", found);
    runToEnd.accept(pipeline);
    found.read().forEach(text -> ofUsers.add(Json.read(text, UserSearch.Found.class)));
  }

  private List<String> stateFiles() {
    return folder.ledger().checkpoints().stream()
        .flatMap(state -> state.stateFiles().stream())
        .toList();
  }

  /** A day's at a time. */
  private Collection<List<String>> setAsideFiles() throws IOException {
    return Stream.concat(
            folder.filesOf(HiddenTables.ASIDE.name()).stream(),
            folder.filesOf(HiddenTables.LATE.name()).stream())
        .collect(Collectors.groupingBy(ForgetJob::dayOf))
        .values();
  }

  private List<Rule> rulesOf(String stateFile) {
    return rules.getOrDefault(Stage.ofStateFile(stateFile), List.of());
  }

  private List<ErasureTask> tasks() throws IOException {
    List<ErasureTask> tasks = new ArrayList<>();
    stateFiles().forEach(path -> tasks.add(new ErasureTask.OfState(path, rulesOf(path))));
    setAsideFiles().forEach(paths -> tasks.add(new ErasureTask.OfSetAside(paths)));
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

  private Prepared commitOf(List<ErasureReport> done) throws IOException {
    List<StagedFile> moves = new ArrayList<>();
    done.forEach(report -> moves.addAll(report.replacements()));
    moves.addAll(
        keptTotals.without(done.stream().flatMap(report -> report.shares().stream()).toList()));
    Set<String> quotes =
        done.stream().flatMap(report -> report.quotes().stream()).collect(Collectors.toSet());
    if (!quotes.isEmpty() && folder.ledger().lastStreamRun() > 0) {
      moves.addAll(RejectExamples.without(quotes, staging));
    }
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
            Set.of(),
            ledger.firstDay());
    List<String> deletes = Stream.ofNullable(ledger.forgottenFile()).toList();
    return new Prepared(
        new Commit(moves, deletes, after, Json.MAPPER.valueToTree(manifest)), manifest);
  }

  private ForgetManifest manifest(List<ErasureReport> done, List<StagedFile> moves) {
    Set<Long> found = new HashSet<>(ofUsers.users());
    Set<Long> shared = new HashSet<>();
    Map<String, Long> erasedRows = new TreeMap<>();
    for (ErasureReport report : done) {
      found.addAll(report.found());
      shared.addAll(report.shared());
      report.erasedRows().forEach((table, rows) -> erasedRows.merge(table, rows, Long::sum));
    }
    List<String> warnings = new ArrayList<>();
    Map<IdList.Kind, ForgetManifest.Ids> fates = new EnumMap<>(IdList.Kind.class);
    lists.forEach(ids -> fates.put(ids.kind(), fateOf(ids, found, warnings)));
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
        fates.getOrDefault(IdList.Kind.VISITOR, ForgetManifest.Ids.NONE),
        fates.getOrDefault(IdList.Kind.USER, ForgetManifest.Ids.NONE),
        new ForgetManifest.Devices(
            ofUsers.devices().size(), Sets.intersection(ofUsers.devices(), shared).size()),
        RunCounts.NONE,
        erasedRows,
        moves.stream()
            .filter(file -> file.to().endsWith(".parquet") && !HiddenTables.has(file.to()))
            .map(file -> new RunManifest.Output(file.to(), file.rows()))
            .toList(),
        warnings);
  }

  private ForgetManifest.Ids fateOf(IdList ids, Set<Long> found, List<String> warnings) {
    IdList.Kind kind = ids.kind();
    Map<String, Integer> absent =
        Maps.filterKeys(ids.lines(), id -> !found.contains(kind.hashOf(id)));
    List<String> unknown =
        Maps.filterKeys(absent, id -> !before.contains(kind.hashOf(id))).values().stream()
            .map(String::valueOf)
            .toList();
    if (!unknown.isEmpty()) {
      warnings.add(
          "No %s has the id on line %s of %s. %s"
              .formatted(kind.noun(), Spelling.few(unknown), ids.path(), kind.advice));
    }
    return new ForgetManifest.Ids(
        ids.lines().size() - absent.size(), absent.size() - unknown.size(), unknown.size());
  }

  private static final class EraseFn extends DoFn<ErasureTask, String> {
    private static final long serialVersionUID = 1;

    private final Staging staging;
    private final String list;
    private final boolean erasesUsers;

    EraseFn(Staging staging, String list, boolean erasesUsers) {
      this.staging = staging;
      this.list = list;
      this.erasesUsers = erasesUsers;
    }

    @ProcessElement
    public void process(
        @Element ErasureTask task, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      Eraser eraser = new Eraser(staging, Forgotten.read(list), erasesUsers);
      out.output(Json.write(MemoryUse.get("erasing from " + task.place(), () -> task.run(eraser))));
    }
  }
}
