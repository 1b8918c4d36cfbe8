package dev.footfall.filerun.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.shuffle.internal.BlockCarrier;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.stage.internal.BucketFold;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.Stage;
import dev.footfall.stage.internal.Summarizer;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.values.KV;
import org.jspecify.annotations.Nullable;

/** Sorts a bucket, runs a stage's rules over it, and reports on what that staged. */
final class FoldBucketFn extends DoFn<KV<Integer, Iterable<byte[]>>, String> {
  private static final long serialVersionUID = 1;

  private final RunContext run;
  private final Stage stage;
  private final BlockCarrier carrier;
  private final Pace pace;

  FoldBucketFn(RunContext run, Stage stage, BlockCarrier carrier, Pace pace) {
    this.run = run;
    this.stage = stage;
    this.carrier = carrier;
    this.pace = pace;
  }

  @ProcessElement
  public void process(
      @Element KV<Integer, Iterable<byte[]>> bucket,
      PipelineOptions options,
      MultiOutputReceiver out)
      throws IOException {
    S3Clients.configure(options);
    int number = carrier.keys().bucketOf(bucket.getKey());
    try (ExternalSorter sorter = carrier.newSorter();
        ZstdCompressCtx compressor = Block.compressor();
        BucketFold fold =
            new BucketFold(
                run.plan(),
                stage,
                number,
                run.staging(),
                stage.partName(number),
                FileDriver.writer(run, carrier, compressor, out))) {
      BucketReport report =
          MemoryUse.get(
              "folding the events by " + stage.key().name().toLowerCase(Locale.ROOT),
              () -> fold(carrier.sort(bucket.getValue(), sorter), fold));
      out.get(Driver.REPORTS).output(Json.write(report));
    }
    if (stage.key() == FoldKey.VISITOR) {
      Progress.BUCKETS_DONE.increment();
    }
  }

  private BucketReport fold(RecordCursor sorted, BucketFold fold) throws IOException {
    HourCounts hours = HourCounts.empty();
    List<InputReport> inputs = new ArrayList<>();
    while (sorted.next()) {
      if (Records.isOfAKey(sorted)) {
        fold.foldToEnd(sorted, pace.after(hours));
        break;
      }
      switch (Records.sectionOf(sorted)) {
        case Records.BROADCAST -> hours.add(Records.readNote(sorted, HourCounts.class));
        case Records.REPORT -> inputs.add(Records.readNote(sorted, InputReport.class));
        default -> fold.writeNote(sorted);
      }
    }
    return new BucketReport(
        inputs,
        fold.finish(),
        save(fold.results().settledSums()),
        save(fold.results().openSums()),
        fold.results().duplicates());
  }

  private @Nullable String save(Summarizer.Sums sums) throws IOException {
    if (sums.isEmpty()) {
      return null;
    }
    String path = run.staging().resolve(run.staging().newPath());
    try (RecordWriter out = StateFiles.create(path)) {
      sums.write(out);
    }
    return path;
  }
}
