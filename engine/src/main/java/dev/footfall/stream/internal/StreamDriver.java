package dev.footfall.stream.internal;

import dev.footfall.engine.internal.Driver;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.Stage;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;

/**
 * Carries out a run over a topic: each stage is a step with state, which folds as the watermark
 * passes. Checkpoints find each step's state by its name, so the names must stay.
 */
public final class StreamDriver implements Driver {
  private final StreamJob job;
  private final Function<Pipeline, PCollection<RecordBatch>> topics;

  /** Takes what adds the step that reads the topics. */
  public StreamDriver(StreamJob job, Function<Pipeline, PCollection<RecordBatch>> topics) {
    this.job = job;
    this.topics = topics;
  }

  @Override
  public RunContext context() {
    return job.context();
  }

  @Override
  public PCollectionTuple read(PBegin begin) {
    return topics.apply(begin.getPipeline()).apply("Parse", Driver.reading(new ParseFn(job)));
  }

  @Override
  public PCollectionTuple fold(Stage stage, PCollection<KV<Integer, byte[]>> blocks) {
    return blocks.apply("Fold", Driver.folding(stage, new StageFn(job, stage)));
  }

  @Override
  public void write(PCollection<String> reports) {
    PCollection<String> commits =
        reports.apply("Key", WithKeys.of(0)).apply("Gather", ParDo.of(new GatherFn(job)));
    if (reports.isBounded() == PCollection.IsBounded.UNBOUNDED) {
      commits.apply("Publish", ParDo.of(new PublishFn(job.publisher())));
    }
  }
}
