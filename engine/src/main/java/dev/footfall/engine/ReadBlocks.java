package dev.footfall.engine;

import dev.footfall.engine.internal.Driver;
import dev.footfall.fold.FoldKey;
import java.util.EnumMap;
import java.util.Map;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionTuple;

/**
 * Reads a run's new rows, from files or a topic, and the state that the run before left. Rows that
 * are bad, late or an erased visitor's are counted and go no further.
 */
public final class ReadBlocks extends PTransform<PBegin, Blocks> {
  private static final long serialVersionUID = 1;

  private final transient Driver driver;

  private ReadBlocks(Driver driver) {
    this.driver = driver;
  }

  /** Reads the input of a run. */
  public static ReadBlocks from(Run run) {
    return new ReadBlocks((Driver) run);
  }

  @Override
  public Blocks expand(PBegin begin) {
    PCollectionTuple read = driver.read(begin);
    Map<FoldKey, PCollectionList<KV<Integer, byte[]>>> waiting = new EnumMap<>(FoldKey.class);
    for (FoldKey stage : FoldKey.values()) {
      waiting.put(stage, PCollectionList.of(Driver.blocksIn(read, stage)));
    }
    return new Blocks(driver, waiting, PCollectionList.empty(begin.getPipeline()), 0);
  }
}
