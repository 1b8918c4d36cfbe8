package dev.footfall.engine;

import dev.footfall.fold.FoldKey;
import org.apache.beam.sdk.Pipeline;

/**
 * The pipeline of a run. A stream's checkpoints find each step's state by the step's name, so the
 * names must stay while a run is unfinished.
 */
public interface Steps {
  /** The whole of {@code analyze}, for files and for a topic. */
  Steps STANDARD =
      (pipeline, run) ->
          pipeline
              .apply("Read", ReadBlocks.from(run))
              .apply("Orders", FoldBlocks.byOrder(run.rules(FoldKey.ORDER)))
              .apply("Visitors", FoldBlocks.byVisitor(run.rules(FoldKey.VISITOR)))
              .apply("People", FoldBlocks.byPerson(run.rules(FoldKey.PERSON)))
              .apply("Write", WriteTables.to(run));

  /** Adds the steps, from {@link ReadBlocks} to {@link WriteTables}. */
  void addTo(Pipeline pipeline, Run run);
}
