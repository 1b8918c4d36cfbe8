package dev.footfall.pipelines.internal;

import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.contains;
import static org.hamcrest.Matchers.hasItem;

import com.google.common.collect.Sets;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.ReadPlan;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.options.internal.StreamSettings;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamJob;
import dev.footfall.stream.internal.StreamRequest;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.reflect.DoFnSignature;
import org.apache.beam.sdk.transforms.reflect.DoFnSignatures;
import org.junit.jupiter.api.Test;

/** A checkpoint finds its state by these names, so a stream could not resume if one changed. */
class StreamNamesTest {
  @Test
  void stepsStatesAndTimersKeepTheirNames() throws IOException {
    assertThat(
        names(/* usesKafkaIo= */ false),
        contains(
            "Read/ReadTopics/Polls",
            "Read/Parse []",
            "Orders/Fold [agenda, head, keys, spills, ts-end, ts-tick, waiting]",
            "Visitors/Fold [agenda, head, keys, spills, ts-end, ts-tick, waiting]",
            "People/Fold [agenda, head, keys, spills, ts-end, ts-tick, waiting]",
            "Write/Gather/ParMultiDo(Gather) [progress, totals]",
            "Write/Publish/ParMultiDo(Publish) []"));
  }

  @Test
  void aRunOfVersion1KeepsTheNameOfItsSource() throws IOException {
    assertThat(
        names(/* usesKafkaIo= */ true),
        hasItem(
            "Read/ReadTopics/Kafka/KafkaIO.Read.ReadFromKafkaViaUnbounded/Read(KafkaUnboundedSource)"));
  }

  private static List<String> names(boolean usesKafkaIo) throws IOException {
    AnalyzeOptions options = PipelineOptionsFactory.as(AnalyzeOptions.class);
    options.setInput(List.of("kafka://127.0.0.1:1/hits"));
    StreamRequest request = StreamSettings.request(options, Map.of(), false);
    ReadPlan reading =
        new ReadPlan(
            request.brokers(),
            request.format(),
            List.of(new PartitionRange("hits", 0, 0, 0, PartitionRange.ENDLESS)),
            0,
            null,
            0,
            1,
            usesKafkaIo);
    Pipeline pipeline = Pipeline.create(options);
    AnalyzeStream.addSteps(
        pipeline,
        new StreamFolder("tables"),
        new StreamJob(
            new RunContext(
                request.analysis(), new Staging("tables", 1, ""), Checkpoint.EMPTY, null, 1),
            1,
            0,
            request.flushInterval()),
        reading,
        new StreamEngine() {});

    List<String> names = new ArrayList<>();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
            if (node.getTransform() instanceof org.apache.beam.sdk.io.Read.Unbounded) {
              names.add(node.getFullName());
            }
            return CompositeBehavior.ENTER_TRANSFORM;
          }

          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            if (!node.getFullName().matches(".*/(ReadTopics|Key)/.*")
                && node.getTransform() instanceof ParDo.MultiOutput<?, ?> step) {
              DoFnSignature signature = DoFnSignatures.signatureForDoFn(step.getFn());
              names.add(
                  node.getFullName()
                      + " "
                      + new TreeSet<>(
                          Sets.union(
                              signature.stateDeclarations().keySet(),
                              signature.timerDeclarations().keySet())));
            }
          }
        });
    return names;
  }
}
