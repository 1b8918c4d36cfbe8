package dev.footfall.snowplow.internal.job;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.LedgerEntry;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.source.internal.InputListing;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.commons.io.function.IORunnable;

/** A batch: new files to good and bad rows and shredded tables, committed to a folder at once. */
public final class EnrichJob implements Closeable {
  private static final String SHREDDED_THROUGH = "shreddedThrough";
  private static final int EMPTY_PART = -1;
  private static final Pattern GOOD_FILE = Pattern.compile("run-(\\d{6,9})-\\d+\\.tsv");
  private static final Pattern SEEN_FILE = Pattern.compile("(-?\\d{1,18})-run-.*\\.state");

  private final EnrichPlan plan;
  private final ResultFolder folder;
  private final Staging staging;
  private final Instant started = Instant.now();
  private final NewInputs inputs;
  private final List<InputFile> unshredded = new ArrayList<>();
  private final List<InputFile> remembered = new ArrayList<>();
  private final List<String> expired = new ArrayList<>();
  private final Reports reports;
  private final int bucketCount;
  private final Buckets buckets;

  /** Opens the folder, and finds what is new. */
  public EnrichJob(
      List<String> given,
      String output,
      EnrichPlan plan,
      PipelineOptions options,
      Consumer<String> warnings)
      throws IOException {
    this.plan = plan;
    this.folder = ResultFolder.open(output, EnrichPlan.COMMAND);
    this.staging = folder.begin();
    this.inputs =
        NewInputs.among(withRecords(InputListing.list(given)), folder.ledger().inputs(), warnings);
    if (plan.shreds()) {
      findEarlierWork();
    }
    this.reports = new Reports(staging.resolve(staging.newPath()));
    this.bucketCount =
        plan.shreds()
            ? Buckets.countFor(
                2
                    * Stream.of(inputs.files(), unshredded, remembered)
                        .flatMap(List::stream)
                        .mapToLong(ReadShare::weight)
                        .sum())
            : 0;
    this.buckets = new Buckets(bucketCount, options);
  }

  public String root() {
    return folder.root();
  }

  /** How many of the given files had been read before. */
  public int skipped() {
    return inputs.skipped();
  }

  public boolean hasWork() {
    return !inputs.files().isEmpty() || !unshredded.isEmpty();
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return new Progress(
        Stream.concat(inputs.files().stream(), remembered.stream())
            .mapToLong(InputFile::size)
            .sum(),
        bucketCount,
        line);
  }

  /** Adds the job's steps. Only shredding needs a shuffle. */
  public void addTo(Pipeline pipeline) {
    List<ReadShare> shares = ReadShare.of(plan, staging, inputs.files(), inputs.linesRead());
    if (!plan.shreds()) {
      pipeline
          .apply("ListShares", Spread.of(ReadShare.class, shares))
          .apply("Enrich", ParDo.of(new EnrichFn()))
          .apply("Report", reports);
      return;
    }
    List<Buckets.Task> tasks = new ArrayList<>(shares);
    unshredded.forEach(file -> tasks.add(new ShredBucket.SendEvents(plan, file)));
    remembered.forEach(file -> tasks.add(new ShredBucket.SendSeen(file.path())));
    pipeline
        .apply("ListShares", Spread.of(Buckets.Task.class, tasks))
        .apply("Enrich", buckets.fill())
        .apply("GroupByEventId", GroupByKey.create())
        .apply("Shred", buckets.drain(new ShredBucket(plan, staging)))
        .apply("Report", reports);
  }

  /** Has the pipeline run, and then publishes its files. If it fails, nothing is left of it. */
  public EnrichManifest publish(IORunnable pipeline, Map<String, String> flags) throws IOException {
    WorkReport total =
        folder.stage(
            staging,
            () -> {
              pipeline.run();
              WorkReport all = new WorkReport();
              reports.read().forEach(all::add);
              addEmptyFiles(all);
              return all;
            });
    List<StagedFile> moves = name(total.parts);
    StreamManifest counted =
        total.tally.manifest(
            staging.run(),
            started.toString(),
            0,
            Map.of(StreamFolder.COMMAND, EnrichPlan.COMMAND),
            List.of());
    EnrichManifest manifest =
        new EnrichManifest(
            ResultFolder.MANIFEST_VERSION,
            staging.run(),
            EnrichPlan.COMMAND,
            started.toString(),
            Instant.now().toString(),
            flags,
            inputs.files().stream()
                .map(
                    file ->
                        new EnrichManifest.Input(
                            file.path(), file.size(), requireNonNull(total.md5s.get(file.path()))))
                .toList(),
            inputs.skipped(),
            counted.counts(),
            counted.rejectedByReason(),
            counted.rejectExamples(),
            counted.totals(),
            moves.stream()
                .map(StagedFile::to)
                .filter(path -> !path.startsWith("_"))
                .map(StreamManifest.Output::new)
                .toList(),
            counted.warnings());
    folder.commit(
        new Commit(moves, expired, ledger(total.md5s), Json.MAPPER.valueToTree(manifest)));
    return manifest;
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }

  /** An output folder may lie inside the input's, and an archive's index holds no records. */
  private List<InputFile> withRecords(List<InputFile> files) {
    List<String> own =
        Stream.of(EnrichPlan.GOOD, EnrichPlan.BAD, EnrichPlan.PII, "shredded")
            .map(table -> folder.resolve(table + "/"))
            .toList();
    return files.stream()
        .filter(file -> !file.name().endsWith(LzoArchive.INDEX))
        .filter(file -> own.stream().noneMatch(file.path()::startsWith))
        .toList();
  }

  private void findEarlierWork() throws IOException {
    Storage storage = Storage.of(folder.root());
    for (InputFile file : storage.list(folder.resolve(EnrichPlan.GOOD))) {
      Matcher name = GOOD_FILE.matcher(file.name());
      if (name.matches() && Integer.parseInt(name.group(1)) > shreddedThrough()) {
        unshredded.add(file);
      }
    }
    for (InputFile file : storage.list(folder.resolve(ShredBucket.SEEN))) {
      Matcher name = SEEN_FILE.matcher(file.name());
      if (name.matches()
          && Long.parseLong(name.group(1)) < plan.nowMillis() - plan.memory().toMillis()) {
        expired.add(ShredBucket.SEEN + "/" + file.name());
      } else if (name.matches() && plan.dedup().contains(DedupStep.RUNS)) {
        remembered.add(file);
      }
    }
  }

  private int shreddedThrough() {
    return Integer.parseInt(folder.ledger().flags().getOrDefault(SHREDDED_THROUGH, "0"));
  }

  /** A folder's readers find good/ and bad/ even when there is nothing in them. */
  private void addEmptyFiles(WorkReport all) throws IOException {
    for (String table : List.of(EnrichPlan.GOOD, EnrichPlan.BAD)) {
      if (staging.run() == 1
          && plan.hasFiles(table)
          && all.parts.stream().noneMatch(part -> part.table().equals(table))) {
        Storage.of(folder.root()).write(all.stage(staging, table, EMPTY_PART), new byte[0]);
      }
    }
  }

  private List<StagedFile> name(List<WorkReport.Part> parts) {
    Multiset<String> counts = HashMultiset.create();
    List<StagedFile> moves = new ArrayList<>();
    for (WorkReport.Part part :
        parts.stream()
            .sorted(
                Comparator.comparing(WorkReport.Part::table)
                    .thenComparingInt(WorkReport.Part::order))
            .toList()) {
      // With an underscore, so that analyze does not try to tell the format from it.
      String name =
          part.order() == EMPTY_PART
              ? "_empty"
              : String.format(
                  Locale.ROOT, "run-%06d-%05d", staging.run(), counts.add(part.table(), 1));
      String file =
          part.table().equals(ShredBucket.SEEN)
              ? plan.nowMillis() + "-" + name + ".state"
              : name + ShreddedFiles.extension(part.table());
      moves.add(new StagedFile(part.path(), part.table() + "/" + file, 0));
    }
    return moves;
  }

  private Ledger ledger(Map<String, String> md5s) {
    List<LedgerEntry> entries = new ArrayList<>(folder.ledger().inputs());
    inputs
        .files()
        .forEach(
            file ->
                entries.add(
                    entry(file, requireNonNull(md5s.get(file.path())), LedgerEntry.Status.READ)));
    inputs.copies().forEach((file, md5) -> entries.add(entry(file, md5, LedgerEntry.Status.COPY)));
    int through = plan.shreds() ? staging.run() : shreddedThrough();
    return Ledger.of(
        Map.of(
            StreamFolder.COMMAND, EnrichPlan.COMMAND, SHREDDED_THROUGH, Integer.toString(through)),
        entries,
        List.of());
  }

  private LedgerEntry entry(InputFile file, String md5, LedgerEntry.Status status) {
    return new LedgerEntry(
        file,
        md5,
        null,
        status,
        staging.run(),
        Map.of(),
        Map.of(),
        inputs.starts().keyOf(file),
        false,
        null);
  }

  private static final class EnrichFn extends DoFn<ReadShare, String> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(
        @Element ReadShare share, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      out.output(share.enrich(line -> {}));
    }
  }
}
