package dev.footfall.pipelines.internal;

import dev.footfall.kafka.internal.ReadBatches;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stream.internal.FoldStream;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamJob;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.kafka.common.KafkaException;

/** {@code analyze} on a Kafka topic. */
final class AnalyzeStream {
  private AnalyzeStream() {}

  static void run(AnalyzeOptions options, Console console) throws IOException {
    StreamEngine engine = Engines.streaming();
    StreamFolder folder =
        StreamFolder.open(FlagValues.required(options.getOutput(), "output", "FOLDER"));
    StreamRequest request =
        StreamSettings.request(
            options, folder.plan().map(StreamPlan::flags).orElse(Map.of()), engine.checkpoints());
    if (!engine.streams() && !request.stopAtEnd()) {
      throw new UnusableInputException(
          "This runner has no event-time timers, so it cannot follow a topic. Use --runner=flink, or run this command with --stopAtEnd on a schedule: each run continues the folder.");
    }
    engine.check(options, request);
    if (request.checkpointDir() == null
        && (!request.stopAtEnd() || options.getStreamCheckpointDir() != null)) {
      console.warn(
          (engine.checkpoints()
                  ? "With no --checkpointDir this stream"
                  : "This runner takes no checkpoints, so the stream")
              + " cannot resume. After a stop or a crash, the same command removes the unfinished run's files and reads its records again, if Kafka still has them."
              + (engine.checkpoints() ? "" : " --runner=flink can resume."));
    }
    try (Topics topics = new Topics(request.brokers())) {
      StreamPlanner planner = new StreamPlanner(folder, request, topics, console::warn);
      Optional<StreamPlanner.Launch> next = prepare(planner, request);
      if (next.isEmpty()) {
        console.print("There is nothing new to read.");
      }
      while (next.isPresent()) {
        StreamPlanner.Launch launch = next.get();
        engine.prepare(options, request, launch);
        Pipeline pipeline = Pipeline.create(options);
        addSteps(
            pipeline,
            StreamJob.of(folder, launch.plan(), request.analysis(), request.flushInterval()),
            launch.plan().reading(),
            engine);
        StreamStatus status = new StreamStatus(folder, request, launch, console);
        try (status) {
          Engines.runToEnd(pipeline);
        }
        StreamManifest manifest = planner.finish(launch.plan());
        manifest.warnings().forEach(console::warn);
        console.print(StreamStatus.summary(manifest));
        next = launch.leavesMore() ? prepare(planner, request) : Optional.empty();
      }
    }
    console.print("\nThe tables are in " + folder.root());
  }

  /** Adds the job's steps. A checkpoint finds each step's state by its name. */
  static void addSteps(Pipeline pipeline, StreamJob job, ReadPlan reading, StreamEngine engine) {
    pipeline
        .apply(
            "ReadTopics",
            engine.streams()
                ? ReadBatches.unbounded(job.folder(), reading)
                : ReadBatches.bounded(job.folder(), reading))
        .apply("Analyze", new FoldStream(job));
  }

  private static Optional<StreamPlanner.Launch> prepare(
      StreamPlanner planner, StreamRequest request) throws IOException {
    try {
      return planner.prepare();
    } catch (KafkaException e) {
      throw request.brokers().explain(e);
    }
  }
}
