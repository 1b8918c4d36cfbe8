package dev.footfall.serving.internal.publish;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.serving.internal.hbase.Head;
import dev.footfall.serving.internal.hbase.StoreAddress;
import java.io.IOException;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CellUtil;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Delete;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.KeyOnlyFilter;

/**
 * Deletes, from the rows with a prefix, the cells that the head has dropped. Those of a visitor who
 * was forgotten must not wait for their time to run out.
 */
final class SweepFn extends StoreFn<String, Void> {
  private static final long serialVersionUID = 1;

  SweepFn(StoreAddress address) {
    super(address);
  }

  @ProcessElement
  public void process(@Element String prefix) throws IOException {
    Head head = table().head();
    Scan keys =
        new Scan()
            .setStartStopRowForPrefixScan(prefix.getBytes(UTF_8))
            .setFilter(new KeyOnlyFilter())
            .setCacheBlocks(false);
    try (BufferedMutator deletes = table().writer();
        ResultScanner rows = table().scan(keys)) {
      for (Result row = rows.next(); row != null; row = rows.next()) {
        Delete dropped = new Delete(row.getRow());
        for (Cell cell : row.rawCells()) {
          byte[] column = CellUtil.cloneQualifier(cell);
          if (head.hasDropped(new String(column, UTF_8))) {
            dropped.addColumns(CellUtil.cloneFamily(cell), column);
          }
        }
        // A delete with no columns would take the whole row.
        if (!dropped.isEmpty()) {
          deletes.mutate(dropped);
        }
      }
    }
  }
}
