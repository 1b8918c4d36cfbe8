package dev.footfall.table.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.IntFunction;
import org.apache.commons.io.function.IOFunction;

/** Rows that wait in a sorter, by partition or by a key, until they can be written. */
public final class DeferredRows implements Cells, Closeable {
  private static final int MISSING = 0;
  private static final int BYTES = 1;
  private static final int INTEGER = 2;
  private static final int REAL = 3;
  private static final int FLAG = 4;
  private static final int END = 5;

  private final ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore() / 4);
  private final Encoder row = new Encoder();
  private long rows;

  /** Starts a row of the partition with a number. */
  Cells start(int partition) {
    row.clear();
    // The sorter is quickest when the first five bytes differ, and the count keeps rows in order.
    row.writeFixedLong((long) partition << 40 | rows++);
    return this;
  }

  /** Starts a row that sorts by some bytes. */
  public Cells start(Encoder key) {
    row.clear();
    row.writeRaw(key.array(), 0, key.size());
    return this;
  }

  /** Writes every row, a partition at a time, to what a function gives for its number. */
  void replay(IntFunction<Cells> targets) throws IOException {
    replayByKey(key -> targets.apply((int) (key.readFixedLong() >>> 40)));
  }

  /** Writes every row, in order, to what a function gives once it has read past the row's key. */
  public void replayByKey(IOFunction<Decoder, Cells> targets) throws IOException {
    RecordCursor sorted = sorter.sorted();
    while (sorted.next()) {
      Decoder in = sorted.decoder();
      Cells target = targets.apply(in);
      for (int tag = in.readByte(); tag != END; tag = in.readByte()) {
        switch (tag) {
          case BYTES -> target.bytes(in.readBytes());
          case INTEGER -> target.integer(in.readLong());
          case REAL -> target.real(in.readDouble());
          case FLAG -> target.flag(in.readBoolean());
          default -> target.missing();
        }
      }
      target.endRow();
    }
  }

  @Override
  public void missing() {
    row.writeByte(MISSING);
  }

  @Override
  public void bytes(byte[] value) {
    row.writeByte(BYTES);
    row.writeBytes(value);
  }

  @Override
  public void integer(long value) {
    row.writeByte(INTEGER);
    row.writeLong(value);
  }

  @Override
  public void real(double value) {
    row.writeByte(REAL);
    row.writeDouble(value);
  }

  @Override
  public void flag(boolean value) {
    row.writeByte(FLAG);
    row.writeBoolean(value);
  }

  @Override
  public void endRow() {
    row.writeByte(END);
    try {
      sorter.add(row);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    sorter.close();
  }
}
