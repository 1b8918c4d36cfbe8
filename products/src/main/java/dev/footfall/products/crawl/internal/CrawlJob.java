package dev.footfall.products.crawl.internal;

import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.products.web.internal.FetchFailure;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.source.UnusableInputException;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PCollection;

/** The work of {@code crawl}: the input to list, the rounds that fetch it, and the publishing. */
public final class CrawlJob implements Closeable {
  /** How many addresses the workers in this process have dealt with. */
  static final LongAdder FETCHED = new LongAdder();

  /** With several lanes, enough for a site's index, its sitemaps, their pages and a redirect. */
  private static final int ROUNDS = 5;

  private static final int PROGRESS_SECONDS = 10;

  private final Export export;
  private final CrawlRules rules;
  private final List<Seeds> seeds;
  private final Reports reports;

  /** Checks the inputs, and reads those that are files. */
  public CrawlJob(List<String> inputs, String output, CrawlRules asked) throws IOException {
    String root = Storage.folder(output);
    CrawlInputs sorted = new CrawlInputs(inputs, asked.scope());
    this.export = Export.begin(root + "/products", "products");
    this.rules = asked.withHosts(sorted.hosts());
    this.seeds = new ArrayList<>(sorted.seeds(root));
    // With one note, the later steps run even if the input lists nothing.
    seeds.add(new Seeds.Given(List.of(new Note.Pause("", Instant.EPOCH))));
    this.reports = new Reports(export.newPath());
    // A folder that cannot be written should be found before the hours of fetching.
    Storage.of(root).write(export.newPath(), new byte[0]);
  }

  /** Where the table goes. */
  public String destination() {
    return export.folder();
  }

  /** Reports how far the work has come, until it is closed. */
  public Closeable progress(Consumer<String> line) {
    long before = FETCHED.sum();
    ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
    Future<?> ticking =
        timer.scheduleAtFixedRate(
            () ->
                line.accept(
                    String.format(Locale.ROOT, "%,d addresses done", FETCHED.sum() - before)),
            PROGRESS_SECONDS,
            PROGRESS_SECONDS,
            TimeUnit.SECONDS);
    return () -> {
      ticking.cancel(false);
      timer.shutdown();
    };
  }

  /** Adds the job's steps. */
  public void addTo(Pipeline pipeline) {
    Coder<Note> coder = SerializableCoder.of(Note.class);
    PCollection<Note> notes =
        pipeline
            .apply("ListInputs", Spread.of(Seeds.class, seeds))
            .apply("ReadInputs", ParDo.of(new SowFn()))
            .setCoder(coder)
            .apply("ListViewedPages", new Gather<>(coder, new ListViewedPages()));
    for (int round = 1; round <= (rules.lanes() == 1 ? 1 : ROUNDS); round++) {
      notes = notes.apply("Round" + round, new FetchRound(rules, export));
    }
    notes
        .apply(
            "WriteCatalogue", new Gather<>(StringUtf8Coder.of(), new WriteCatalogue(rules, export)))
        .apply("Report", reports);
  }

  /** Once the pipeline has finished, replaces the earlier table. */
  public CrawlCounts publish() throws IOException {
    CrawlCounts counts = Json.read(reports.read().get(0), CrawlCounts.class);
    if (counts.pages() + counts.unlisted() == 0
        && !counts.rejects().containsKey(FetchFailure.Reason.ROBOTS.label())) {
      throw new UnusableInputException(
          "The input leads to no page. "
              + counts.examples().values().stream()
                  .findFirst()
                  .map(reject -> reject.url() + ": " + reject.detail() + ". Check the address.")
                  .orElse(
                      "Check --include and --exclude. Of a folder, only pages viewed with a product are fetched, unless --include names others."));
    }
    export.publish(counts.parts());
    return counts;
  }

  @Override
  public void close() throws IOException {
    export.discard();
  }

  private static final class SowFn extends DoFn<Seeds, Note> {
    private static final long serialVersionUID = 1;

    @ProcessElement
    public void process(@Element Seeds seeds, PipelineOptions options, OutputReceiver<Note> out)
        throws IOException {
      S3Clients.configure(options);
      seeds.sow(out::output);
    }
  }
}
