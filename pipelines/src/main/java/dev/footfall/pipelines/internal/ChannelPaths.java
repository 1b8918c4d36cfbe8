package dev.footfall.pipelines.internal;

import com.google.common.base.Strings;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.extract.internal.CsvOutput;
import dev.footfall.options.PathsOptions;
import dev.footfall.options.internal.PathsSettings;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.JourneysJob;
import dev.footfall.paths.internal.PathCredit;
import dev.footfall.paths.internal.PathCredits;
import dev.footfall.paths.internal.PathTable;
import dev.footfall.paths.internal.PathsFile;
import dev.footfall.schema.internal.Table;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Set;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;

/** Markov and Shapley credit for each channel, from a folder's journeys or a table of paths. */
public final class ChannelPaths extends Command<PathsOptions> {
  private static final int DECIMALS = 9;

  /** A double holds no more, so any further digits would be noise. */
  private static final MathContext DIGITS = new MathContext(15);

  public ChannelPaths() {
    super(
        "paths",
        PathsOptions.class,
        "Prints each channel's Markov and Shapley credit as CSV, beside first touch, last touch and linear.",
        "--input=tables/ --models=markov,shapley --order=2 --by=campaign --from=2026-03-01");
  }

  @Override
  protected void run(PathsOptions options, Console console) throws IOException {
    PathsSettings settings = new PathsSettings(options);
    PathCredits credits = settings.newCredits();
    String path = Storage.normalize(settings.input());
    if (Storage.of(path).find(path).isPresent()) {
      PathsFile.read(path, settings.ofFile(), settings.decimalMark(), credits, console::warn);
    } else if (AnalyzedFolder.isAt(settings.input())) {
      pathsOf(new AnalyzedFolder(path), settings, options, console).addTo(credits);
    } else {
      throw new UnusableInputException(
          path
              + " is no file, and holds no run of analyze. Give --input a table of paths, or the folder that was analyze's --output.");
    }
    if (!credits.hasConversions()) {
      console.warn("There are no conversions, so there is no credit to share.");
    }
    print(credits.credit(), console);
  }

  private static PathTable pathsOf(
      AnalyzedFolder folder, PathsSettings settings, PipelineOptions options, Console console)
      throws IOException {
    JourneyRules rules = settings.rules(folder);
    Table best = JourneysJob.bestTouchesIn(folder);
    // The touches table holds what the events say, worked out exactly.
    Table touches =
        settings
            .touchesFrom()
            .filter(named -> named != Table.EVENTS || best == Table.SESSIONS)
            .orElse(best);
    if (settings.touchesFrom().isEmpty() && touches == Table.SESSIONS) {
      console.warn(
          "The folder has no touches or events table, so only each session's first touch counts.");
    }
    if (rules.byPerson() && JourneysJob.bestLoginsIn(folder) == Table.CONVERSIONS) {
      console.warn(
          "The folder has no events or identities table, so touches from before a login may be missing from that person's journeys.");
    }
    PathTable paths = run(new JourneysJob(folder, touches, rules, options), options, console);
    if (!settings.namesGrouping() && paths.names().equals(Set.of(JourneyRules.UNNAMED))) {
      console.warn(
          "No touch has a channel, so the credit is by campaign. --by=campaign says so, and is quicker.");
      return run(
          new JourneysJob(
              folder, touches, rules.withGrouping(JourneyRules.Grouping.CAMPAIGN), options),
          options,
          console);
    } else if (paths.names().isEmpty()) {
      console.warn(
          "No journey has a touch. Check --account, --from and --to, and the --touches of analyze.");
    }
    return paths;
  }

  private static PathTable run(JourneysJob job, PipelineOptions options, Console console)
      throws IOException {
    Progress progress = job.progress(console::progress);
    try (job;
        progress) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Engines.runToEnd(pipeline);
      return job.paths();
    }
  }

  private static void print(List<PathCredit> rows, Console console) {
    console.print("model,channel,conversions,revenue");
    for (PathCredit row : rows) {
      console.print(
          String.join(
              ",",
              row.model().label(),
              CsvOutput.field(Strings.nullToEmpty(row.channel())),
              plain(row.conversions()),
              plain(row.revenue())));
    }
  }

  private static String plain(double amount) {
    return new BigDecimal(amount, DIGITS)
        .setScale(DECIMALS, RoundingMode.HALF_EVEN)
        .stripTrailingZeros()
        .toPlainString();
  }
}
