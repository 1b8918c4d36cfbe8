package dev.footfall.pipelines.internal;

import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.stream.internal.FoldStream;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamJob;
import dev.footfall.stream.internal.StreamPlan;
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
    StreamRequest request =
        StreamSettings.request(
            options, folder.plan().map(StreamPlan::flags).orElse(Map.of()), engine.checkpoints());
    TopicRuns.run(
        options,
        console,
        folder,
        request,
        (pipeline, plan) ->
            addSteps(
                pipeline,
                StreamJob.of(folder, plan, request.analysis(), request.flushInterval()),
                plan.reading(),
                engine));
    console.print("\nThe tables are in " + folder.root());
  }

  /** Adds the job's steps. A checkpoint finds each step's state by its name. */
  static void addSteps(Pipeline pipeline, StreamJob job, ReadPlan reading, StreamEngine engine) {
    TopicRuns.read(pipeline, job.folder(), reading, engine).apply("Analyze", new FoldStream(job));
  }
}
