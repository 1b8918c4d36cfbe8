package dev.footfall.ingest.parquet.internal;

import dev.footfall.codec.Decoder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * What a row group holds of one field. A field has a slot for each value of its parent, and notes
 * only which slots it fills. So a field that is absent costs nothing until the group is encoded.
 */
final class ColumnBuffer {
  private static final int FIRST_CAPACITY = 256;

  final Kind kind;
  final BitSet filled = new BitSet();

  /** Null for a child that has had no value. */
  final @Nullable ColumnBuffer[] children;

  /** Of each list or map. */
  final IntArrayList lengths = new IntArrayList(0);

  /** How many slots are filled. */
  int count;

  long least = Long.MAX_VALUE;
  long greatest = Long.MIN_VALUE;

  private final Shape shape;
  private int lastSlot = -1;
  private int elements;

  /** In Parquet's plain encoding: a leaf's values, or a map's keys. */
  private ByteBuffer plain = ByteBuffer.allocate(0);

  ColumnBuffer(Shape shape) {
    this.shape = shape;
    this.kind = shape.kind();
    this.children = new ColumnBuffer[shape.children().size()];
  }

  /** Fills a slot, which is no earlier than the last, from a {@link Tape}. */
  void read(int slot, Decoder in, byte[] tape) {
    if (slot != lastSlot) {
      lastSlot = slot;
      filled.set(slot);
      count++;
    }
    switch (kind) {
      case GROUP -> {
        for (int field; (field = in.readInt()) != Tape.END; ) {
          child(field - 1).read(count - 1, in, tape);
        }
      }
      case LIST, MAP -> readElements(in, tape);
      case STRING, JSON, BYTES -> readBytes(in, tape);
      case DOUBLE -> room(Double.BYTES).putLong(in.readFixedLong());
      case BOOLEAN -> readBit(in.readByte());
      case BYTE, SHORT, INT, DATE -> room(Integer.BYTES).putInt((int) note(in.readLong()));
      case LONG, TIMESTAMP -> room(Long.BYTES).putLong(note(in.readLong()));
    }
  }

  /** The values so far. */
  ByteBuffer values() {
    return ByteBuffer.wrap(plain.array(), 0, plain.position());
  }

  private void readElements(Decoder in, byte[] tape) {
    int first = elements;
    for (int mark; (mark = in.readByte()) != Tape.END; elements++) {
      if (kind == Kind.MAP) {
        readBytes(in, tape);
      }
      if (mark == Tape.VALUE) {
        child(0).read(elements, in, tape);
      }
    }
    lengths.add(elements - first);
  }

  private void readBytes(Decoder in, byte[] tape) {
    int length = in.readInt();
    room(Integer.BYTES + length).putInt(length).put(tape, in.position(), length);
    in.skip(length);
  }

  private void readBit(int bit) {
    int place = (count - 1) % Byte.SIZE;
    if (place == 0) {
      room(1).put((byte) 0);
    }
    plain.array()[plain.position() - 1] |= (byte) (bit << place);
  }

  private long note(long value) {
    least = Math.min(least, value);
    greatest = Math.max(greatest, value);
    return value;
  }

  private ColumnBuffer child(int index) {
    ColumnBuffer child = children[index];
    if (child == null) {
      child = new ColumnBuffer(shape.children().get(index));
      children[index] = child;
    }
    return child;
  }

  private ByteBuffer room(int bytes) {
    if (plain.remaining() < bytes) {
      int capacity =
          Math.max(FIRST_CAPACITY, Math.max(plain.position() + bytes, 2 * plain.position()));
      plain = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(plain.flip());
    }
    return plain;
  }
}
