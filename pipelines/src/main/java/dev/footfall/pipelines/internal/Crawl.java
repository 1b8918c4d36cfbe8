package dev.footfall.pipelines.internal;

import com.google.errorprone.annotations.FormatMethod;
import dev.footfall.options.CrawlOptions;
import dev.footfall.options.internal.CrawlSettings;
import dev.footfall.products.crawl.internal.CrawlCounts;
import dev.footfall.products.crawl.internal.CrawlJob;
import java.io.Closeable;
import java.io.IOException;
import java.util.Locale;
import org.apache.beam.sdk.Pipeline;

/** A catalogue of products, from their pages. */
public final class Crawl extends Command<CrawlOptions> {
  public Crawl() {
    super(
        "crawl",
        CrawlOptions.class,
        "Fetches product pages, and writes a table of their names, images, prices and stock.",
        "--input=https://shop.example/sitemap.xml --include='/products/*' --output=tables/");
  }

  @Override
  protected void run(CrawlOptions options, Console console) throws IOException {
    CrawlSettings settings = CrawlSettings.of(options);
    try (CrawlJob job = new CrawlJob(settings.inputs(), settings.output(), settings.rules())) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Closeable progress = job.progress(console::progress);
      try (progress) {
        Engines.runToEnd(pipeline);
      }
      CrawlCounts counts = job.publish();
      print(counts, console);
      console.print(
          "\nThe table is in "
              + job.destination()
              + (counts.rejects().isEmpty() ? "" : ", and the rejects in its _rejects/"));
    }
  }

  private static void print(CrawlCounts counts, Console console) {
    console.print(
        format(
            "Pages: %,d (%,d read, %,d unchanged, %,d failed)",
            counts.pages(), counts.read(), counts.unchanged(), counts.failed()));
    if (counts.unlisted() + counts.dropped() > 0) {
      console.print(
          format(
              "Earlier pages: %,d kept though not listed (see --prune), %,d dropped",
              counts.unlisted(), counts.dropped()));
    }
    console.print(
        format("Products: %,d", counts.products())
            + (counts.joined() == 0
                ? ""
                : format(", of which %,d have an id that events have", counts.joined())));
    if (!counts.rejects().isEmpty()) {
      console.print("\nRejects, with the first of each reason:");
    }
    counts
        .examples()
        .forEach(
            (reason, first) ->
                console.print(
                    format(
                        "%,8d %-15s %s: %s",
                        counts.rejects().getOrDefault(reason, 0L),
                        reason,
                        first.url(),
                        first.detail())));
    if (counts.read() + counts.unchanged() == 0) {
      console.warn("No page could be read.");
    }
  }

  @FormatMethod
  private static String format(String pattern, Object... values) {
    return String.format(Locale.ROOT, pattern, values);
  }
}
