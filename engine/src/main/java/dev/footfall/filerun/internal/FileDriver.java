package dev.footfall.filerun.internal;

import com.github.luben.zstd.ZstdCompressCtx;
import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.FoldKey;
import dev.footfall.shuffle.internal.BlockCarrier;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.sort.internal.Block;
import dev.footfall.spread.internal.Spread;
import dev.footfall.stage.internal.KeptState;
import dev.footfall.stage.internal.Records;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.Stage;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;

/** Carries out a run over files: each stage is a {@code GroupByKey} of blocks, and a sort. */
public final class FileDriver implements Driver {
  private final RunContext run;
  private final List<Read> reads;
  private final BlockCarrier carrier;
  private final Reports reports;
  private final Pace pace;

  /** A file for one worker to read. It may be retried, and the runner keeps one attempt. */
  interface Read extends Serializable {
    void into(RunContext run, StageWriter out) throws IOException;
  }

  /** Several small reads, which then fill the same blocks. */
  record ReadEach(List<Read> reads) implements Read {
    @Override
    public void into(RunContext run, StageWriter out) throws IOException {
      for (Read read : reads) {
        read.into(run, out);
      }
    }
  }

  /**
   * A state file, as one more input. The number of buckets may have changed.
   *
   * @param withHeld false if the events that it holds from the input come from the tables instead
   */
  record ReadState(String path, boolean withHeld) implements Read {
    @Override
    public void into(RunContext run, StageWriter out) throws IOException {
      KeptState.keys(run.staging().resolve(path))
          .forEach(
              record -> {
                if (withHeld
                    || Records.stageOf(record) == FoldKey.PERSON
                    || Records.timeOf(record) == Long.MIN_VALUE) {
                  out.addKept(record);
                }
              });
    }
  }

  FileDriver(RunContext run, List<Read> reads, BlockCarrier carrier, Pace pace) {
    this.run = run;
    this.reads = reads;
    this.carrier = carrier;
    this.reports = new Reports(run.staging().resolve(run.staging().newPath()));
    this.pace = pace;
  }

  @Override
  public RunContext context() {
    return run;
  }

  @Override
  public PCollectionTuple read(PBegin begin) {
    return begin
        .apply("ListFiles", Spread.of(Read.class, reads))
        .apply("Parse", Driver.reading(new ReadFn(run, carrier)));
  }

  @Override
  public PCollectionTuple fold(Stage stage, PCollection<KV<Integer, byte[]>> blocks) {
    return blocks
        .apply("Shuffle", GroupByKey.create())
        .apply("SortAndFold", Driver.folding(stage, new FoldBucketFn(run, stage, carrier, pace)));
  }

  @Override
  public void write(PCollection<String> all) {
    all.apply("Report", reports);
  }

  /** The most tasks that any step has. */
  public int mostTasks() {
    return Math.max(reads.size(), run.bucketsOf(FoldKey.VISITOR));
  }

  /** Once the pipeline has finished, what the buckets did. */
  public List<String> reports() throws IOException {
    return reports.read();
  }

  /** A writer whose blocks become a step's outputs. */
  static StageWriter writer(
      RunContext run, BlockCarrier carrier, ZstdCompressCtx zstd, DoFn.MultiOutputReceiver out) {
    return new StageWriter(
        run,
        (stage, bucket, block) ->
            out.get(Driver.tagOf(stage)).output(carrier.pack(bucket, block, zstd)));
  }

  private static final class ReadFn extends DoFn<Read, KV<Integer, byte[]>> {
    private static final long serialVersionUID = 1;

    private final RunContext run;
    private final BlockCarrier carrier;

    ReadFn(RunContext run, BlockCarrier carrier) {
      this.run = run;
      this.carrier = carrier;
    }

    @ProcessElement
    public void process(@Element Read read, PipelineOptions options, MultiOutputReceiver out)
        throws IOException {
      S3Clients.configure(options);
      try (ZstdCompressCtx compressor = Block.compressor()) {
        StageWriter stages = writer(run, carrier, compressor, out);
        read.into(run, stages);
        stages.flush();
      }
    }
  }
}
