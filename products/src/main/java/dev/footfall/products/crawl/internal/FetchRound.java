package dev.footfall.products.crawl.internal;

import dev.footfall.export.internal.Export;
import dev.footfall.products.web.internal.Address;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Brings all that concerns a host to one lane, and runs the lanes. That is what keeps a host's rate
 * across workers: a round cannot start until the one before has ended.
 */
final class FetchRound extends PTransform<PCollection<Note>, PCollection<Note>> {
  private static final long serialVersionUID = 1;

  private final CrawlRules rules;
  private final Export export;

  FetchRound(CrawlRules rules, Export export) {
    this.rules = rules;
    this.export = export;
  }

  @Override
  public PCollection<Note> expand(PCollection<Note> notes) {
    return notes
        .apply("KeyByHost", WithKeys.of(this::laneOf).withKeyType(TypeDescriptors.integers()))
        .apply("GroupByLane", GroupByKey.create())
        .apply("Fetch", ParDo.of(new FetchFn(rules, export)))
        .setCoder(notes.getCoder());
  }

  private Integer laneOf(Note note) {
    if (note instanceof Note.Errand errand) {
      return rules.laneOf(errand.at().host());
    } else if (note instanceof Note.Visit visit) {
      return rules.laneOf(Address.parse(visit.url()).orElseThrow().host());
    }
    return note instanceof Note.Pause pause ? rules.laneOf(pause.host()) : 0;
  }

  private static final class FetchFn extends DoFn<KV<Integer, Iterable<Note>>, Note> {
    private static final long serialVersionUID = 1;
    private final CrawlRules rules;
    private final Export export;

    FetchFn(CrawlRules rules, Export export) {
      this.rules = rules;
      this.export = export;
    }

    @ProcessElement
    public void process(
        @Element KV<Integer, Iterable<Note>> lane,
        PipelineOptions options,
        OutputReceiver<Note> out)
        throws IOException, InterruptedException, ExecutionException {
      S3Clients.configure(options);
      new Lane(lane.getKey(), rules, CrawlState.read(export))
          .run(lane.getValue())
          .forEach(out::output);
    }
  }
}
