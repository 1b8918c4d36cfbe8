package dev.footfall.serving.internal.publish;

import dev.footfall.folder.internal.Json;
import dev.footfall.serving.internal.files.Key;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.serving.internal.hbase.Layout.Family;
import dev.footfall.serving.internal.hbase.StoreTable;
import dev.footfall.serving.internal.sketch.SketchCells;
import dev.footfall.serving.internal.sketch.VisitorSet;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.Put;

/** Writes the cells of one part and generation. To write one again changes nothing. */
final class CellWriter implements Closeable {
  private final BufferedMutator out;
  private final String part;
  private final byte[] column;
  private final Duration ttl;
  private final Set<String> accounts = new TreeSet<>();
  private long cells;

  /** What a load wrote. It travels as data, so that a retried load counts once. */
  record Written(String part, Set<String> accounts, long cells) {}

  CellWriter(StoreTable table, String part, long generation, Duration ttl) throws IOException {
    this.out = table.writer();
    this.part = part;
    this.column = Layout.column(part, generation);
    this.ttl = ttl;
  }

  void sketch(Key segment, long day, VisitorSet set) throws IOException {
    byte[] row = Layout.sketchRow(segment.account(), segment.name(), day);
    put(Family.SKETCHES, row, segment.account(), SketchCells.encode(set), ttl);
  }

  void products(Map<Key, ?> values) throws IOException {
    for (Map.Entry<Key, ?> product : values.entrySet()) {
      json(Family.PRODUCTS, product.getKey(), product.getValue(), ttl);
    }
  }

  /** A value that lives so long, or as long as the others if that is shorter. */
  void json(Family family, Key key, Object value, Duration life) throws IOException {
    byte[] row = family.row(key.account(), key.name());
    put(family, row, key.account(), Json.MAPPER.writeValueAsBytes(value), life);
  }

  private void put(Family family, byte[] row, String account, byte[] value, Duration life)
      throws IOException {
    long millis = Math.min(life.toMillis(), ttl.toMillis());
    out.mutate(new Put(row).addColumn(family.label(), column, value).setTTL(millis));
    accounts.add(account);
    cells++;
  }

  Written written() {
    return new Written(part, accounts, cells);
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
