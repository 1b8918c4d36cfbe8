package dev.footfall.ingest.file.internal;

import dev.footfall.folder.internal.Json;
import dev.footfall.ingest.internal.Converter;
import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.ingest.internal.LakeFileWriter;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.recordstream.internal.RecordTally;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.spread.internal.Spread;
import dev.footfall.stream.internal.StreamCommit;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code ingest} on files: those that are new go through one shuffle into one commit.
 */
public final class FileIngest implements Closeable {
  private static final long SMALL_JOB_BYTES = 16 << 20;

  /** Messages are about ten times their Parquet, so each writer can fill a few files. */
  private static final int INPUT_FOR_A_WRITER = 32;

  private static final int MOST_WRITERS = 1024;
  private static final int GZIP_RATIO = 8;

  private final IngestPlan plan;
  private final FileRuns runs;
  private final Instant started = Instant.now();
  private final NewMessages found;
  private final Staging staging;
  private final Reports reports;
  private final int writers;
  private final Buckets buckets;

  /** Finds what is new. The writers are null for as many as suit its size. */
  public FileIngest(
      IngestPlan plan, List<String> paths, @Nullable Integer writers, PipelineOptions options)
      throws IOException {
    this.plan = plan;
    this.runs = new FileRuns(plan.folder());
    this.found = new NewMessages(paths, plan, runs);
    this.staging = Staging.begin(plan.folder().root(), runs.next());
    this.reports = new Reports(staging.resolve(staging.newPath()));
    this.writers = writers == null ? writersFor(found.pieces, plan.targetFileSize()) : writers;
    this.buckets = new Buckets(this.writers, options);
  }

  private static int writersFor(List<Piece> pieces, long targetFileSize) {
    long bytes =
        pieces.stream()
            .mapToLong(
                piece ->
                    (piece.to() - piece.from())
                        * (piece.file().name().endsWith(".gz") ? GZIP_RATIO : 1))
            .sum();
    long forCores =
        Math.min(Runtime.getRuntime().availableProcessors(), 1 + bytes / SMALL_JOB_BYTES);
    return (int)
        Math.min(
            MOST_WRITERS,
            forCores
                * Math.max(
                    1,
                    bytes
                        / INPUT_FOR_A_WRITER
                        / Math.max(targetFileSize, SMALL_JOB_BYTES)
                        / forCores));
  }

  public NewMessages found() {
    return found;
  }

  public void addTo(Pipeline pipeline) {
    pipeline
        .apply(
            "Pieces",
            Spread.of(
                Buckets.Task.class,
                found.pieces.stream()
                    .map(piece -> new Convert(plan, piece, writers, started.toEpochMilli()))
                    .toList()))
        .apply("Convert", buckets.fill())
        .apply("ByWriter", GroupByKey.create())
        .apply("Write", buckets.drain(new Write(plan, staging)))
        .apply("Report", reports);
  }

  public Progress progress(Consumer<String> line) {
    return new Progress(
        found.pieces.stream().mapToLong(piece -> piece.to() - piece.from()).sum(), writers, line);
  }

  /** Once the pipeline has finished, moves its files to the outbox and the dead letters. */
  public StreamManifest publish() throws IOException {
    RecordTally tally = new RecordTally();
    List<StagedFile> files = new ArrayList<>();
    for (String text : reports.read()) {
      Report report = Json.read(text, Report.class);
      tally.add(report.tally());
      files.addAll(report.files());
    }
    tally.count("files", files.size());
    StreamManifest manifest =
        tally.manifest(runs.next(), started.toString(), 1, plan.flags(), List.of());
    runs.commit(found.inputs, new StreamCommit(files, List.of(), manifest));
    return manifest;
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }

  private record Report(List<StagedFile> files, RecordTally tally) {}

  private record Convert(IngestPlan plan, Piece piece, int writers, long arrivalMillis)
      implements Buckets.Task {
    private static final long BATCH_BYTES = 8 << 20;

    @Override
    public void fill(BucketWriter out) throws IOException {
      Converter converter = new Converter(plan);
      RecordTally tally = new RecordTally();
      Supplier<Converter.Batch> batches = () -> converter.batch(writers, tally, out::add);
      final class Batches implements IOConsumer<Message> {
        Converter.Batch batch = batches.get();
        long bytes;

        @Override
        public void accept(Message message) throws IOException {
          batch.add(message);
          bytes += message.size();
          if (bytes > BATCH_BYTES) {
            batch.end();
            batch = batches.get();
            bytes = 0;
          }
        }
      }
      Batches sink = new Batches();
      piece.read(plan.syntax(), arrivalMillis, sink);
      sink.batch.end();
      out.add(0, Converter.chunkOf(tally));
    }
  }

  private record Write(IngestPlan plan, Staging staging) implements Buckets.Job {
    @Override
    public String drain(int writer, RecordCursor chunks) throws IOException {
      ShardFlush stage = new ShardFlush(staging, writer, /* last= */ true, null);
      LakeFileWriter.write(plan, chunks, stage);
      return Json.write(new Report(stage.files(), stage.tally()));
    }
  }
}
