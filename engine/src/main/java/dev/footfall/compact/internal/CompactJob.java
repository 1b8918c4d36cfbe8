package dev.footfall.compact.internal;

import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.folder.internal.Commit;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.folder.internal.ResultFolder;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.commons.io.function.IOConsumer;

/** The work of {@code compact}: workers merge a group of files each, and one commit swaps them. */
public final class CompactJob {
  private final ResultFolder folder;
  private final Instant started;
  private final Staging staging;
  private final List<FileGroup> groups;

  /**
   * The entry in {@code _runs} of a compaction.
   *
   * @param counts all zero, as it reads no input
   * @param files those it wrote
   * @param removed those that they replace
   */
  public record Manifest(
      int version,
      int run,
      String command,
      String started,
      String finished,
      RunCounts counts,
      List<RunManifest.Output> files,
      List<String> removed,
      List<String> warnings) {}

  /** Lists the files of some tables, and writes nothing yet. */
  public CompactJob(ResultFolder folder, Set<String> tables, long targetBytes, Instant started)
      throws IOException {
    this.folder = folder;
    this.started = started;
    this.staging = folder.begin();
    Ledger ledger = folder.ledger();
    this.groups =
        FileGroup.find(
            folder.root(),
            tables,
            ledger.checkpoints(),
            ledger.latest().horizons().lastDayOver(),
            targetBytes);
    for (FileGroup group : groups) {
      for (String path : group.files().keySet()) {
        folder.checkIsCommitted(path);
      }
    }
  }

  public Staging staging() {
    return staging;
  }

  /** Runs the pipeline, and says what the commit is to do, unless there is nothing to merge. */
  public Optional<Commit> prepare(PipelineOptions options, IOConsumer<Pipeline> runToEnd)
      throws IOException {
    if (groups.isEmpty()) {
      return Optional.empty();
    }
    Reports reports = new Reports(staging.resolve(staging.newPath()));
    Pipeline pipeline = Pipeline.create(options);
    pipeline
        .apply("ListFiles", Spread.of(FileGroup.class, groups))
        .apply("Merge", ParDo.of(new MergeFn(staging)))
        .apply("Report", reports);
    runToEnd.accept(pipeline);
    Merged all =
        Merged.of(reports.read().stream().map(text -> Json.read(text, Merged.class)).toList());
    if (all.replaced().isEmpty()) {
      StagedFiles.discard(folder.resolve(staging.folder()));
      return Optional.empty();
    }
    List<StagedFile> moves =
        all.files().stream().sorted(Comparator.comparing(StagedFile::to)).toList();
    List<String> removed = all.replaced().stream().sorted().toList();
    Manifest manifest =
        new Manifest(
            ResultFolder.MANIFEST_VERSION,
            staging.run(),
            "compact",
            started.toString(),
            Instant.now().toString(),
            RunCounts.NONE,
            RunManifest.outputsOf(moves),
            RunManifest.shown(removed),
            List.of());
    return Optional.of(
        new Commit(moves, removed, folder.ledger(), Json.MAPPER.valueToTree(manifest)));
  }

  private static final class MergeFn extends DoFn<FileGroup, String> {
    private static final long serialVersionUID = 1;

    private final Staging staging;

    MergeFn(Staging staging) {
      this.staging = staging;
    }

    @ProcessElement
    public void process(
        @Element FileGroup group, PipelineOptions options, OutputReceiver<String> out)
        throws IOException {
      S3Clients.configure(options);
      String step = "merging the files beside " + group.files().keySet().asList().get(0);
      String tag = Integer.toString(staging.run());
      out.output(Json.write(MemoryUse.get(step, () -> group.merge(staging, tag))));
    }
  }
}
