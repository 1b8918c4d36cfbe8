package dev.footfall.stage.internal;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Rejection;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Outlet;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.table.TableDefinition;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.HiddenTables.Digests;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.TableWriter;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;

/**
 * The rows that reading gives to tables with no rule between: rejections, late events and digests.
 * They cross the shuffle as notes, so that each attempt's files are a bucket's.
 */
final class RowNotes {
  // In the place of a rejection's position, which is never negative.
  private static final long LATE = -1;
  private static final long DIGESTS = -2;

  private static final int DIGEST_BYTES_A_ROW = 16 << 10;

  private final StageWriter out;
  private final Encoder note = new Encoder();
  private final Int2ObjectMap<Encoder> digestsByDay = new Int2ObjectOpenHashMap<>();

  RowNotes(StageWriter out) {
    this.out = out;
  }

  /** The number keeps one source's rejections together and in order. */
  void reject(int number, Rejection rejection) {
    send(number, (long) number << 40 | rejection.line(), Rejection.CODEC, rejection);
  }

  void keepLate(SetAside row) {
    send(Micros.day(row.event().localMicros()), LATE, SetAside.CODEC, row);
  }

  /** Notes an event of a file. All those up to {@link #flushDigests} must be of that file. */
  void addDigest(String source, int day, long digest) {
    Encoder digests = digestsByDay.computeIfAbsent(day, absent -> new Encoder());
    digests.writeFixedLong(digest);
    if (digests.size() >= DIGEST_BYTES_A_ROW) {
      send(source, day, digests);
    }
  }

  void flushDigests(String source) {
    digestsByDay.forEach((day, digests) -> send(source, day, digests));
  }

  private void send(String source, int day, Encoder digests) {
    if (digests.size() > 0) {
      send(day, DIGESTS, Digests.CODEC, new Digests(source, day, digests.toByteArray()));
      digests.clear();
    }
  }

  private <T> void send(int number, long position, Codec<T> codec, T row) {
    note.clear();
    note.writeByte(Records.REJECTION);
    note.writeFixedLong(position);
    codec.encode(row, note);
    out.addNote(number, note);
  }

  /** Writes the row that a note holds. */
  static void write(RecordCursor note, TableWriter tables) {
    Decoder in = new Decoder(note.array(), note.offset() + 1);
    long position = in.readFixedLong();
    if (position == LATE) {
      write(HiddenTables.LATE, in, tables);
    } else if (position == DIGESTS) {
      write(HiddenTables.ORIGINS, in, tables);
    } else {
      write(TableDefinition.REJECTIONS, in, tables);
    }
  }

  private static <T> void write(Outlet<T> outlet, Decoder in, TableWriter tables) {
    tables.write(outlet, outlet.codec().decode(in), /* open= */ false);
  }
}
