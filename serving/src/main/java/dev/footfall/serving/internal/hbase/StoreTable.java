package dev.footfall.serving.internal.hbase;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.serving.internal.sketch.DamagedSketchException;
import dev.footfall.source.UnusableInputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.BufferedMutator;
import org.apache.hadoop.hbase.client.CheckAndMutate;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.ResultScanner;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.jspecify.annotations.Nullable;

/** A connection to a store's table, and the row that holds its head. Threads may share one. */
public final class StoreTable implements Closeable {
  /** For a client that is waiting. */
  public static final Duration BRIEF = Duration.ofSeconds(20);

  /** Long enough for a region to move. */
  public static final Duration PATIENT = Duration.ofMinutes(3);

  private static final byte[] ROW = Bytes.toBytes("head");
  private static final byte[] FAMILY = Layout.Family.PRODUCTS.label();
  private static final byte[] CLAIM = Bytes.toBytes("claim");
  private static final byte[] ID = Bytes.toBytes("id");
  private static final byte[] PARTS = Bytes.toBytes("parts");

  private final StoreAddress address;
  private final TableName name;
  private final Connection connection;

  public StoreTable(StoreAddress address, Duration patience) throws IOException {
    this.address = address;
    this.name = TableName.valueOf(address.table());
    this.connection = ConnectionFactory.createConnection(address.configuration(patience));
  }

  /**
   * Connects for a command that is starting. A store that is not there is then the user's to mend.
   */
  public static StoreTable reach(StoreAddress address) throws IOException {
    StoreTable table = null;
    try {
      table = new StoreTable(address, BRIEF);
      table.exists();
      return table;
    } catch (IOException e) {
      IOUtils.closeQuietly(table);
      throw new UnusableInputException(
          "Cannot reach HBase at "
              + address
              + ". Check that it is up, and that --store names its ZooKeeper.",
          e);
    }
  }

  StoreAddress address() {
    return address;
  }

  TableName name() {
    return name;
  }

  Admin admin() throws IOException {
    return connection.getAdmin();
  }

  boolean exists() throws IOException {
    try (Admin admin = admin()) {
      return admin.tableExists(name);
    }
  }

  /** For many puts or deletes, which are all made once it is closed. */
  public BufferedMutator writer() throws IOException {
    return connection.getBufferedMutator(name);
  }

  public ResultScanner scan(Scan scan) throws IOException {
    // A table holds nothing that a scanner needs.
    return call(table -> table.getScanner(scan));
  }

  /** Uses the table, and says in a line what went wrong. */
  @CanIgnoreReturnValue
  public <T> T call(IOFunction<Table, T> action) throws IOException {
    try (Table table = connection.getTable(name)) {
      return action.apply(table);
    } catch (IOException | UncheckedIOException e) {
      if (Throwables.getStackTraceAsString(e).contains(DamagedSketchException.MESSAGE)) {
        throw damaged("a sketch cannot be read", e);
      }
      throw new IOException(
          "HBase at %s does not answer (%s). Check that it is up."
              .formatted(address, Throwables.getRootCause(e).getClass().getSimpleName()),
          e);
    }
  }

  UnusableInputException damaged(String why, Throwable cause) {
    return new UnusableInputException(
        address + " is damaged: " + why + ". Run publish with --reload.", cause);
  }

  /** The {@link Head#id} of the store as it is now. */
  String headId() throws IOException {
    return Bytes.toString(requireNonNullElse(headCell(ID), new byte[0]));
  }

  /** One with no id, if nothing was ever published. */
  public Head head() throws IOException {
    byte[] stored = headCell(PARTS);
    try {
      return stored == null ? Head.EMPTY : Head.decode(stored);
    } catch (IOException e) {
      throw new UnusableInputException(
          address + " is damaged: its head cannot be read. Drop the table, and run publish again.",
          e);
    }
  }

  private byte @Nullable [] headCell(byte[] column) throws IOException {
    return call(table -> table.get(new Get(ROW).addColumn(FAMILY, column)))
        .getValue(FAMILY, column);
  }

  /** Takes the next generation. No publish that took an earlier one can then finish. */
  public long claim() throws IOException {
    return call(table -> table.incrementColumnValue(ROW, FAMILY, CLAIM, 1));
  }

  /** Replaces the head, unless a later generation has been claimed. Says whether it did. */
  public boolean replace(Head head) throws IOException {
    Put put =
        new Put(ROW)
            .addColumn(FAMILY, ID, Bytes.toBytes(head.id()))
            .addColumn(FAMILY, PARTS, head.encode());
    CheckAndMutate ifLatest =
        CheckAndMutate.newBuilder(ROW)
            .ifEquals(FAMILY, CLAIM, Bytes.toBytes(head.generation()))
            .build(put);
    return call(table -> table.checkAndMutate(ifLatest)).isSuccess();
  }

  @Override
  public void close() throws IOException {
    connection.close();
  }
}
