package dev.footfall.engine;

import static com.google.common.base.Preconditions.checkArgument;

import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PDone;

/**
 * Ends a run's pipeline. The stages have staged their tables' files as they folded; this gathers
 * what they did, so that the days' totals can be added up and everything committed at once.
 */
public final class WriteTables extends PTransform<Blocks, PDone> {
  private static final long serialVersionUID = 1;

  private final transient Run run;

  private WriteTables(Run run) {
    this.run = run;
  }

  /** Writes to the folder of a run. */
  public static WriteTables to(Run run) {
    return new WriteTables(run);
  }

  @Override
  public PDone expand(Blocks blocks) {
    checkArgument(blocks.driver.equals(run), "blocks go to the run that they were read from");
    blocks.driver.write(blocks.passedUpTo(null).reports.apply("Merge", Flatten.pCollections()));
    return PDone.in(blocks.getPipeline());
  }
}
