package dev.footfall.filerun.internal;

import com.google.common.math.IntMath;
import com.google.common.primitives.Longs;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import java.io.IOException;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Shares a run's reading among workers: large files are cut into parts, and small ones grouped. */
final class Reads {
  /** Each parser of a packed file holds about twice this in memory. */
  static final int UNPACKED_PART = 8 << 20;

  /** One core unpacks no faster than these parse. */
  private static final int MOST_PARSERS = 6;

  /** So many that no worker is long idle at the end, and so few that their fixed cost is small. */
  private static final int TASKS_A_WORKER = 12;

  private static final long SMALLEST_PART = 4 << 20;

  /** Each part reads the file's head again, which is nothing beside this much. */
  private static final long GOOD_PART = 32 << 20;

  /** Opening a file costs about as much as reading this much of it. */
  private static final long BYTES_TO_OPEN = 64 << 10;

  private final long share;
  private final long taskBytes;
  private final int coresAFile;
  private final List<Sized> reads = new ArrayList<>();

  private record Sized(FileDriver.Read read, long bytes) {}

  /** For some files of a total stored size. */
  Reads(int files, long bytes, int workers) {
    this.share = (bytes + files * BYTES_TO_OPEN) / workers;
    long worthOpening = Math.min(GOOD_PART, share * workers / (2 * TASKS_A_WORKER));
    this.taskBytes = Longs.max(SMALLEST_PART, worthOpening, share / TASKS_A_WORKER);
    this.coresAFile =
        IntMath.divide(
            Runtime.getRuntime().availableProcessors(), Math.max(1, files), RoundingMode.UP);
  }

  void add(FileDriver.Read read, long bytes) {
    reads.add(new Sized(read, bytes + BYTES_TO_OPEN));
  }

  /** Adds a user's file, in parts if it alone would keep one worker busy while others wait. */
  void addInput(int index, PlannedInput input, Widening widening, boolean inOnePiece)
      throws IOException {
    ReadInput read = new ReadInput(index, input, widening);
    long size = input.file().size();
    boolean isLarge = size > share / 2 && size > SMALLEST_PART;
    Cutter cutter = isLarge && !inOnePiece ? input.reader().cutter(input.file()) : Cutter.NONE;
    List<FilePart> parts = cutter.cut(taskBytes);
    if (parts.size() > 1) {
      add(read.digest(), size);
      parts.forEach(part -> add(read.part(part), part.end() - part.start()));
    } else if (cutter.needsUnpacking() && coresAFile > 1) {
      add(read.unpackingForOthers(Math.min(coresAFile, MOST_PARSERS)), size);
    } else {
      add(read.whole(coresAFile > 1), size);
    }
  }

  /** The largest come first. Parts stay in their order, which the sort is quickest on. */
  List<FileDriver.Read> tasks() {
    reads.sort(Comparator.comparingLong(sized -> -Math.round((double) sized.bytes() / taskBytes)));
    List<FileDriver.Read> tasks = new ArrayList<>();
    List<FileDriver.Read> group = new ArrayList<>();
    long gathered = 0;
    for (int i = 0; i < reads.size(); i++) {
      group.add(reads.get(i).read());
      gathered += reads.get(i).bytes();
      if (gathered >= Math.min(taskBytes, share) / 2 || i == reads.size() - 1) {
        tasks.add(new FileDriver.ReadEach(List.copyOf(group)));
        group.clear();
        gathered = 0;
      }
    }
    return tasks;
  }
}
