package dev.footfall.export.internal;

import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;

/**
 * Runs a step once, on one worker, when every element of its input is there. It is for work whose
 * size does not follow the input's, such as joining workers' summaries.
 *
 * @param <I> the type of the input, which must not be empty
 * @param <O> the type of the output
 */
public final class Gather<I, O> extends PTransform<PCollection<I>, PCollection<O>> {
  private static final long serialVersionUID = 1;

  private final Coder<O> coder;
  private final Step<I, O> step;

  /**
   * The work. It may be retried, so whatever it writes needs a unique name.
   *
   * @param <I> the type of the input, which comes in no order and can be gone through once
   * @param <O> the type of the output
   */
  public interface Step<I, O> extends Serializable {
    List<? extends O> run(Iterable<I> all) throws IOException;
  }

  public Gather(Coder<O> coder, Step<I, O> step) {
    this.coder = coder;
    this.step = step;
  }

  @Override
  public PCollection<O> expand(PCollection<I> input) {
    return input
        .apply("Key", WithKeys.of(0))
        .apply("Group", GroupByKey.create())
        .apply("Run", ParDo.of(new RunFn<>(step)))
        .setCoder(coder);
  }

  private static final class RunFn<I, O> extends DoFn<KV<Integer, Iterable<I>>, O> {
    private static final long serialVersionUID = 1;
    private final Step<I, O> step;

    RunFn(Step<I, O> step) {
      this.step = step;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<I>> all, PipelineOptions options, OutputReceiver<O> out)
        throws IOException {
      S3Clients.configure(options);
      step.run(all.getValue()).forEach(out::output);
    }
  }
}
