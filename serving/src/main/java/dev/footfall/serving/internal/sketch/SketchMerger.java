package dev.footfall.serving.internal.sketch;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellBuilderFactory;
import org.apache.hadoop.hbase.CellBuilderType;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.DoNotRetryIOException;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.coprocessor.ObserverContext;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessor;
import org.apache.hadoop.hbase.coprocessor.RegionCoprocessorEnvironment;
import org.apache.hadoop.hbase.coprocessor.RegionObserver;

/**
 * The coprocessor. It merges the sketches that a get has found, so that one crosses the network.
 */
public final class SketchMerger implements RegionCoprocessor, RegionObserver {
  /** The attribute by which a get asks for it. A server without the coprocessor ignores that. */
  public static final String ATTRIBUTE = "footfall.merge";

  /** As tables store it. A client cannot load the class, for want of the server's interfaces. */
  public static final String CLASS_NAME = "dev.footfall.serving.internal.sketch.SketchMerger";

  @Override
  public Optional<RegionObserver> getRegionObserver() {
    return Optional.of(this);
  }

  @Override
  public void postGetOp(
      ObserverContext<RegionCoprocessorEnvironment> context, Get get, List<Cell> cells)
      throws IOException {
    if (get.getAttribute(ATTRIBUTE) == null || cells.size() < 2) {
      return;
    }
    try {
      Cell merged = merge(cells);
      cells.clear();
      cells.add(merged);
    } catch (DamagedSketchException | RuntimeException | AssertionError | LinkageError e) {
      // Anything but an IOException would make HBase abort the region server.
      throw new DoNotRetryIOException(e);
    }
  }

  private static Cell merge(List<Cell> cells) throws DamagedSketchException {
    SetUnion union = new SetUnion();
    for (Cell cell : cells) {
      union.add(SketchCells.decode(CellUtil.cloneValue(cell)));
    }
    Cell first = cells.get(0);
    return CellBuilderFactory.create(CellBuilderType.SHALLOW_COPY)
        .setRow(CellUtil.cloneRow(first))
        .setFamily(CellUtil.cloneFamily(first))
        .setQualifier(CellUtil.cloneQualifier(first))
        .setTimestamp(first.getTimestamp())
        .setType(Cell.Type.Put)
        .setValue(SketchCells.encode(union.result()))
        .build();
  }
}
