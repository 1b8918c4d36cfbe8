package dev.footfall.pipelines.internal;

import com.google.common.base.Strings;
import dev.footfall.behaviour.internal.EventsTable;
import dev.footfall.behaviour.internal.Question;
import dev.footfall.behaviour.internal.TrailsJob;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.extract.internal.CsvOutput;
import dev.footfall.options.FunnelOptions;
import dev.footfall.options.QuestionOptions;
import dev.footfall.options.RetentionOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.QuestionSettings;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.tabular.internal.Values;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * A command that puts a question to a folder's events, and prints the answer as CSV.
 *
 * @param <O> its flags
 */
public abstract class QuestionCommand<O extends QuestionOptions> extends Command<O> {
  private QuestionCommand(String name, Class<O> options, String summary, String example) {
    super(name, options, summary, example);
  }

  /** The checked flags, of which those that both commands have are in the map already. */
  abstract QuestionSettings settingsOf(O options, Map<String, @Nullable String> flags);

  @Override
  protected final void run(O options, Console console) throws IOException {
    String input = FlagValues.onlyInput(options, "FOLDER");
    Map<String, @Nullable String> flags = new HashMap<>();
    flags.put("account", options.getAccount());
    flags.put("from", options.getFrom());
    flags.put("to", options.getTo());
    flags.put("by", options.getBy());
    flags.put("per", options.getPer());
    QuestionSettings settings = settingsOf(options, flags);
    EventsTable table = QuestionSettings.eventsOf(new AnalyzedFolder(input));
    String account = options.getAccount();
    if (account != null && table.endOf(settings.audience()).isEmpty()) {
      throw new UnusableInputException(
          "There is no account %s. The events have %s."
              .formatted(account, Spelling.few(List.copyOf(table.accounts()))));
    }
    answer(table.folder(), settings.maker().make(table, settings.audience()), options, console);
  }

  private static <R extends Question.Row> void answer(
      AnalyzedFolder folder, Question<R> question, PipelineOptions options, Console console)
      throws IOException {
    List<R> rows;
    try (TrailsJob<R> job = new TrailsJob<>(folder, question, options)) {
      Pipeline pipeline = Pipeline.create(options);
      job.addTo(pipeline);
      Progress progress = job.progress(console::progress);
      try (progress) {
        Engines.runToEnd(pipeline);
      }
      rows = job.rows();
    }
    StringJoiner csv = new StringJoiner("\n").add(line(question.header()));
    rows.forEach(row -> csv.add(line(question.cellsOf(row))));
    console.print(csv.toString());
    question.noteOn(rows).ifPresent(console::warn);
  }

  private static String line(List<? extends @Nullable Object> cells) {
    StringJoiner line = new StringJoiner(",");
    for (Object cell : cells) {
      line.add(CsvOutput.field(Strings.nullToEmpty(Values.text(cell))));
    }
    return line.toString();
  }

  /** {@code funnel}. */
  public static final class OfFunnel extends QuestionCommand<FunnelOptions> {
    public OfFunnel() {
      super(
          "funnel",
          FunnelOptions.class,
          "Prints how many people reach each of some steps, as CSV.",
          "--input=tables/ --steps='kind=product_view > event_name=add_to_cart > kind=conversion' --window=1d");
    }

    @Override
    QuestionSettings settingsOf(FunnelOptions options, Map<String, @Nullable String> flags) {
      flags.put("steps", options.getSteps());
      flags.put("window", options.getWindow());
      return QuestionSettings.ofFunnel(flags::get, "--");
    }
  }

  /** {@code retention}. */
  public static final class OfRetention extends QuestionCommand<RetentionOptions> {
    public OfRetention() {
      super(
          "retention",
          RetentionOptions.class,
          "Prints how many of each day's, week's or month's people come back, as CSV.",
          "--input=tables/ --period=month --event=kind=conversion");
    }

    @Override
    QuestionSettings settingsOf(RetentionOptions options, Map<String, @Nullable String> flags) {
      flags.put("period", options.getPeriod());
      flags.put("event", options.getEvent());
      flags.put("cohorts", options.getCohorts());
      return QuestionSettings.ofRetention(flags::get, "--");
    }
  }
}
