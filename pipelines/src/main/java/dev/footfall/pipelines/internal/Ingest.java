package dev.footfall.pipelines.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.ingest.file.internal.FileIngest;
import dev.footfall.ingest.file.internal.NewMessages;
import dev.footfall.ingest.internal.Converter;
import dev.footfall.ingest.internal.DeadLetters;
import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.ingest.internal.IngestProcessor;
import dev.footfall.ingest.internal.LakeFileWriter;
import dev.footfall.ingest.internal.Worker;
import dev.footfall.ingest.lake.internal.LakeUploader;
import dev.footfall.ingest.lake.internal.Outbox;
import dev.footfall.ingest.schema.internal.TableSchema;
import dev.footfall.options.IngestOptions;
import dev.footfall.options.internal.IngestSettings;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Many tenants' XDM messages, to a Parquet table for each tenant and dataset. */
public final class Ingest extends Command<IngestOptions> {
  private static final int NAMES_SHOWN = 5;

  public Ingest() {
    super(
        IngestPlan.COMMAND,
        IngestOptions.class,
        "Writes XDM messages, from Kafka or files, to Parquet tables in each tenant's own lake.",
        "--input=kafka://broker:9092/xdm --tenants=tenants.json --schemas=schemas/ --badOutput=ingest/ --checkpointDir=checkpoints/");
  }

  @Override
  protected void run(IngestOptions options, Console console) throws IOException {
    IngestSettings settings = IngestSettings.of(options);
    IngestPlan plan = settings.plan();
    Worker worker = Worker.of(plan);
    worker.catalog().warnings().forEach(console::warn);
    if (options.getReplay()) {
      replay(settings, worker, console);
      return;
    }
    List<StreamManifest> runs =
        settings.isStream()
            ? TopicRuns.process(
                options,
                console,
                plan.folder().root(),
                IngestProcessor.of(plan, settings.writers(), options.getRebuild()))
            : readFiles(settings, options, console);
    runs.forEach(run -> describe(run, plan, console));
    deliver(settings, worker, console);
  }

  private static List<StreamManifest> readFiles(
      IngestSettings settings, PipelineOptions options, Console console) throws IOException {
    try (FileIngest job =
        new FileIngest(settings.plan(), settings.inputs(), settings.writers(), options)) {
      NewMessages found = job.found();
      if (!found.skipped().isEmpty()) {
        console.print(
            "Skipped, as the same content has been read: " + Spelling.few(found.skipped()));
      }
      if (!found.replaced().isEmpty()) {
        console.warn(
            "Read from the start, as the content has changed: "
                + Spelling.few(found.replaced())
                + ". The rows of the old content stay in the lakes.");
      }
      if (found.isEmpty()) {
        console.print("There is nothing new to read.");
        return List.of();
      }
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Progress progress = job.progress(console::progress);
      try (progress) {
        Engines.runToEnd(pipeline);
      }
      StreamManifest manifest = job.publish();
      manifest.warnings().forEach(console::warn);
      console.print(Figures.fates("files", manifest));
      return List.of(manifest);
    }
  }

  private static void describe(StreamManifest run, IngestPlan plan, Console console) {
    Map<String, Long> totals = run.totals();
    console.print(
        String.format(
            Locale.ROOT,
            "\nTables: %,d. Files: %,d.",
            totals.keySet().stream()
                .filter(name -> name.startsWith(LakeFileWriter.TABLE_ROWS))
                .count(),
            totals.getOrDefault("files", 0L)));
    long undeclared = totals.getOrDefault(Converter.UNDECLARED_FIELDS, 0L);
    if (undeclared > 0) {
      console.print(
          String.format(
              Locale.ROOT,
              "Undeclared fields, kept in the column %s: %,d in %,d rows. The commonest:",
              TableSchema.UNDECLARED,
              undeclared,
              totals.get(Converter.UNDECLARED_ROWS)));
      totals.entrySet().stream()
          .filter(total -> total.getKey().startsWith(Converter.UNDECLARED_NAME))
          .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
          .limit(NAMES_SHOWN)
          .forEach(
              total ->
                  console.print(
                      Figures.line(
                          total.getValue(),
                          total.getKey().substring(Converter.UNDECLARED_NAME.length()))));
    }
    if (run.counts().rejected() > 0) {
      console.print("The dead letters are in " + plan.folder().resolve(DeadLetters.TABLE));
    }
  }

  private static void replay(IngestSettings settings, Worker worker, Console console)
      throws IOException {
    StreamFolder folder = settings.plan().folder();
    long waiting =
        new Outbox(folder)
            .list().values().stream()
                .flatMap(List::stream)
                .filter(item -> !item.withdrawn())
                .mapToLong(Outbox.Item::rows)
                .sum();
    if (waiting == 0 && folder.list("_state").isEmpty()) {
      throw new UnusableInputException(
          folder.root()
              + " holds no run of ingest. Give --replay the --badOutput of the job that parked the messages.");
    }
    List<LakeUploader.Parked> parked = deliver(settings, worker, console);
    console.print(
        String.format(
            Locale.ROOT,
            "Parked messages delivered: %,d.",
            Math.max(0, waiting - parked.stream().mapToLong(LakeUploader.Parked::messages).sum())));
    if (!parked.isEmpty()) {
      throw new IOException(
          "The messages of "
              + Spelling.few(parked.stream().map(LakeUploader.Parked::tenant).toList())
              + " are still parked");
    }
  }

  @CanIgnoreReturnValue
  private static List<LakeUploader.Parked> deliver(
      IngestSettings settings, Worker worker, Console console) throws IOException {
    List<LakeUploader.Parked> parked = worker.uploader().deliverAll(settings.lakeTimeout());
    for (LakeUploader.Parked lake : parked) {
      console.print(
          String.format(
              Locale.ROOT, "Messages parked for %s: %,d.", lake.tenant(), lake.messages()));
      console.warn("The lake of " + lake.tenant() + " did not take its files. " + lake.reason());
    }
    if (!parked.isEmpty()) {
      console.print(
          "The next run delivers them, and so does: footfall ingest --replay --tenants="
              + settings.plan().tenants()
              + " --badOutput="
              + settings.plan().folder().root());
    }
    return parked;
  }
}
