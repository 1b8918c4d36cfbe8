package dev.footfall.pipelines.internal;

import dev.footfall.folder.internal.Ledger;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.EarlierDefaults;
import dev.footfall.options.internal.Extensions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.stream.internal.StreamDriver;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamJob;
import dev.footfall.stream.internal.StreamRequest;
import java.io.IOException;
import java.util.Map;
import org.apache.beam.sdk.Pipeline;

/** {@code analyze} on a Kafka topic. */
final class AnalyzeStream {
  private AnalyzeStream() {}

  static void run(AnalyzeOptions options, Console console) throws IOException {
    StreamEngine engine = Engines.streaming();
    StreamFolder folder =
        StreamFolder.open(FlagValues.required(options.getOutput(), "output", "FOLDER"), "analyze");
    Map<String, String> kept = folder.keptFlags();
    StreamRequest request = StreamSettings.request(options, kept, engine.checkpoints());
    Extensions.begunLate(kept, request.flags()).ifPresent(console::warn);
    EarlierDefaults.advice(request.flags(), /* hasStream= */ true).ifPresent(console::warn);
    checkSpend(folder, request, options, console);
    // An erasure that was cut short cannot wait for a run that may never end.
    Forget.eraseDue(folder.root(), () -> options, console);
    TopicRuns.run(
        options,
        console,
        folder,
        request,
        (pipeline, plan) ->
            addSteps(
                pipeline, folder, StreamJob.of(folder, plan, request), plan.reading(), engine));
    console.print("\nThe tables are in " + folder.root());
  }

  /** A fault in {@code --spend} should show now, and not when the first day ends. */
  private static void checkSpend(
      StreamFolder folder, StreamRequest request, AnalyzeOptions options, Console console)
      throws IOException {
    Ledger ledger = folder.log().ledger();
    boolean isNamed = options.getSpend() != null || ledger.spendFile() == null;
    request
        .analysis()
        .summarizer()
        .newCloser(folder.root(), ledger, ledger.latest().horizons(), isNamed, console::warn);
  }

  static void addSteps(
      Pipeline pipeline,
      StreamFolder folder,
      StreamJob job,
      ReadPlan reading,
      StreamEngine engine) {
    Extensions.steps()
        .addTo(
            pipeline, new StreamDriver(job, same -> TopicRuns.read(same, folder, reading, engine)));
  }
}
