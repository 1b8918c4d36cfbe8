package dev.footfall.pipelines.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.kafka.internal.ReadBatches;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.options.StreamOptions;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.recordstream.internal.ProcessRecords;
import dev.footfall.recordstream.internal.RecordJob;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.source.UnusableInputException;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamManifest;
import dev.footfall.stream.internal.StreamPlan;
import dev.footfall.stream.internal.StreamPlanner;
import dev.footfall.stream.internal.StreamRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.values.PCollection;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.kafka.common.KafkaException;

/** Runs a command on a topic: plans each launch, starts it, watches it and finishes its run. */
final class TopicRuns {
  private TopicRuns() {}

  /**
   * Runs a processor into a folder of its own. Gives the manifests of the runs that it finished.
   */
  @CanIgnoreReturnValue
  static List<StreamManifest> process(
      StreamOptions options, Console console, String output, RecordProcessor processor)
      throws IOException {
    StreamEngine engine = Engines.streaming();
    StreamRequest request = StreamSettings.request(options, processor, engine.checkpoints());
    StreamFolder folder = StreamFolder.open(output, processor.command());
    return run(
        options,
        console,
        folder,
        request,
        (pipeline, plan) ->
            read(pipeline, folder, plan.reading(), engine)
                .apply(
                    "Relay", new ProcessRecords(RecordJob.of(folder, plan, request), processor)));
  }

  /** Gives the manifests of the runs that it finished: none if there was nothing new. */
  @CanIgnoreReturnValue
  static List<StreamManifest> run(
      StreamOptions options,
      Console console,
      StreamFolder folder,
      StreamRequest request,
      IOBiConsumer<Pipeline, StreamPlan> steps)
      throws IOException {
    StreamEngine engine = Engines.streaming();
    if (engine.hasRecoveredJob()) {
      console.progress("The cluster has recovered the stream's job, which goes on.");
      return List.of();
    }
    check(options, console, request, engine);
    List<StreamManifest> finished = new ArrayList<>();
    try (Topics topics = new Topics(request.brokers())) {
      StreamPlanner planner =
          new StreamPlanner(
              folder, request, topics, engine.savepoint(options).orElse(null), console::warn);
      Optional<StreamPlanner.Launch> next = prepare(planner, request);
      if (next.isEmpty()) {
        console.print("There is nothing new to read.");
      }
      while (next.isPresent()) {
        StreamPlanner.Launch launch = next.get();
        engine.prepare(options, request, launch);
        Pipeline pipeline = Pipeline.create(options);
        steps.accept(pipeline, launch.plan());
        console.progress(
            launch.checkpoint() != null
                ? "Resuming run " + launch.plan().run() + " from " + launch.checkpoint()
                : "Starting run "
                    + launch.plan().run()
                    + " on "
                    + launch.plan().reading().partitions().size()
                    + " partitions.");
        if (engine.detaches(launch)) {
          detach(pipeline, launch, console);
          break;
        }
        StreamStatus status = new StreamStatus(folder, request, launch, console);
        try (status) {
          Engines.runToEnd(pipeline);
        }
        StreamManifest manifest = planner.finish(launch.plan());
        finished.add(manifest);
        manifest.warnings().forEach(console::warn);
        console.print(Figures.fates("Kafka", manifest));
        next = launch.leavesMore() ? prepare(planner, request) : Optional.empty();
      }
    }
    return finished;
  }

  /** The job publishes and ends its run by itself. The next command clears up after it. */
  private static void detach(Pipeline pipeline, StreamPlanner.Launch launch, Console console) {
    pipeline.run();
    console.progress("The job is with the cluster.");
    if (launch.leavesMore()) {
      console.warn(
          "It ends at the offsets of an earlier --stopAtEnd. Start the stream again after that.");
    }
  }

  /** A job's first step. A checkpoint finds the offsets by its name. */
  static PCollection<RecordBatch> read(
      Pipeline pipeline, StreamFolder folder, ReadPlan reading, StreamEngine engine) {
    return pipeline.apply(
        "ReadTopics",
        engine.streams()
            ? ReadBatches.unbounded(folder, reading)
            : ReadBatches.bounded(folder, reading));
  }

  private static void check(
      StreamOptions options, Console console, StreamRequest request, StreamEngine engine) {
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
