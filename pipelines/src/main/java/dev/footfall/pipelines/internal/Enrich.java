package dev.footfall.pipelines.internal;

import dev.footfall.options.EnrichOptions;
import dev.footfall.options.internal.EnrichSettings;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.snowplow.internal.job.EnrichJob;
import dev.footfall.snowplow.internal.job.EnrichManifest;
import dev.footfall.snowplow.internal.job.EnrichPlan;
import dev.footfall.snowplow.internal.job.EnrichProcessor;
import dev.footfall.snowplow.internal.job.EnrichSummary;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamManifest;
import java.io.IOException;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** A Snowplow collector's records to enriched events, bad rows and shredded tables. */
public final class Enrich extends Command<EnrichOptions> {
  private static final Set<String> UNREADABLE =
      Set.of("collector_payload_format_violation", "loader_parsing_error");

  public Enrich() {
    super(
        EnrichPlan.COMMAND,
        EnrichOptions.class,
        "Turns a Snowplow collector's files or topic into enriched events, bad rows and shredded tables.",
        "--input=raw/ --enrichments=enrichments/ --resolver=resolver.json --output=enriched/ --shred");
  }

  @Override
  protected void run(EnrichOptions options, Console console) throws IOException {
    EnrichSettings settings = EnrichSettings.of(options);
    settings.plan().check(console::warn);
    String named = settings.folder();
    String folder = named != null ? named : scratchFolder(options);
    if (named == null && settings.isStream() && options.getConsumerGroup() == null) {
      console.warn(
          "Nothing keeps this stream's place, so the next start sends every event again. Pass --checkpointDir.");
    }
    try {
      if (settings.isStream()) {
        stream(options, settings, folder, console);
      } else {
        batch(options, settings, folder, console);
      }
    } finally {
      if (named == null) {
        Storage.of(folder).deleteFolder(folder);
      }
    }
  }

  private static void stream(
      EnrichOptions options, EnrichSettings settings, String folder, Console console)
      throws IOException {
    RecordProcessor processor =
        EnrichProcessor.of(settings.plan(), settings.flags(), options.getRebuild());
    for (StreamManifest run : TopicRuns.process(options, console, folder, processor)) {
      EnrichSummary.totals(run.totals()).forEach(console::print);
    }
  }

  private static void batch(
      EnrichOptions options, EnrichSettings settings, String folder, Console console)
      throws IOException {
    try (EnrichJob job =
        new EnrichJob(settings.inputs(), folder, settings.plan(), options, console::warn)) {
      if (!job.hasWork()) {
        console.print(
            "There is nothing new to read. To enrich the same files again, name a new --output.");
        return;
      }
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Progress progress = job.progress(console::progress);
      EnrichManifest manifest;
      try (progress) {
        manifest = job.publish(() -> Engines.runToEnd(pipeline), settings.flags());
      }
      manifest.warnings().forEach(console::warn);
      if (manifest.counts().kept() == 0
          && manifest.counts().rejected() > 0
          && UNREADABLE.containsAll(manifest.rejectedByReason().keySet())) {
        console.warn(
            "No record could be read as --format="
                + settings.flags().get("format")
                + ". If the format is another, run again into a new --output.");
      }
      if (job.skipped() > 0) {
        console.print("Skipped " + job.skipped() + " of the files, whose content has been read.");
      }
      EnrichSummary.rows(manifest).forEach(console::print);
      EnrichSummary.totals(manifest.totals()).forEach(console::print);
      if (!manifest.files().isEmpty()) {
        console.print("\nThe files are in " + job.root());
      }
    }
  }

  /**
   * Workers report through a folder, even when every row goes to a topic. It has a parent of its
   * own, as deleting a folder takes an empty parent too.
   */
  private static String scratchFolder(PipelineOptions options) {
    String parent =
        Objects.requireNonNullElse(options.getTempLocation(), System.getProperty("java.io.tmpdir"));
    return Storage.normalize(parent) + "/footfall-enrich-" + UUID.randomUUID() + "/work";
  }
}
