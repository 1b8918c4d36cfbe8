package dev.footfall.pipelines.internal;

import com.google.common.collect.Iterables;
import dev.footfall.options.VisitorsOptions;
import dev.footfall.options.internal.VisitorsSettings;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.visitors.internal.Per;
import dev.footfall.visitors.internal.VisitorCounts;
import dev.footfall.visitors.internal.VisitorsJob;
import java.io.IOException;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;

/** A row for each visitor and year, from the tables of {@code analyze}. */
public final class Visitors extends Command<VisitorsOptions> {
  private static final int YEARS_SHOWN = 10;

  public Visitors() {
    super(
        "visitors",
        VisitorsOptions.class,
        "Writes a row for each visitor and year, beside the year before, from the tables of analyze.",
        "--input=tables/ --output=buyers/ --bought=sku-17 --from=2026-01-01 --to=2026-03-31");
  }

  @Override
  protected void run(VisitorsOptions options, Console console) throws IOException {
    VisitorsSettings settings = VisitorsSettings.of(options);
    try (VisitorsJob job =
        new VisitorsJob(
            settings.input(),
            settings.output(),
            settings.per(),
            settings.purchase(),
            settings.section(),
            options)) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Progress progress = job.progress(console::progress);
      try (progress) {
        Engines.runToEnd(pipeline);
      }
      print(settings.per() == Per.PERSON ? "People" : "Visitors", job.publish(), console);
      if (job.section().isEmpty()) {
        console.print(
            "\nSite sections are null. To fill them, run analyze with --keep=post_channel, or name"
                + " another kept column with --section.");
      }
      console.print("\nThe table is in " + job.destination());
    }
  }

  private static void print(String title, VisitorCounts counts, Console console) {
    console.print(String.format(Locale.ROOT, "%s: %,d", title, counts.visitors()));
    NavigableSet<Integer> years = new TreeSet<>(counts.activeByYear().keySet());
    years.addAll(counts.lapsedByYear().keySet());
    if (!years.isEmpty()) {
      console.print(String.format(Locale.ROOT, "%6s%14s%14s", "year", "active", "lapsed"));
    }
    for (int year : Iterables.limit(years.descendingSet(), YEARS_SHOWN)) {
      long active = counts.activeByYear().getOrDefault(year, 0L);
      long lapsed = counts.lapsedByYear().getOrDefault(year, 0L);
      console.print(String.format(Locale.ROOT, "%6d%,14d%,14d", year, active, lapsed));
    }
  }
}
