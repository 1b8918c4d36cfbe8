package dev.footfall.filerun.internal;

import com.google.common.math.IntMath;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import dev.footfall.source.internal.Workload;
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

  private final Workload work;
  private final int coresAFile;
  private final List<Sized> reads = new ArrayList<>();

  private record Sized(FileDriver.Read read, long bytes) {}

  /** For some files of a total stored size. */
  Reads(int files, long bytes, int workers) {
    this.work = new Workload(files, bytes, workers);
    this.coresAFile =
        IntMath.divide(
            Runtime.getRuntime().availableProcessors(), Math.max(1, files), RoundingMode.UP);
  }

  void add(FileDriver.Read read, long bytes) {
    reads.add(new Sized(read, bytes + Workload.BYTES_TO_OPEN));
  }

  /** Adds a user's file, in parts if it is large. */
  void addInput(int index, PlannedInput input, Widening widening, boolean inOnePiece)
      throws IOException {
    ReadInput read = new ReadInput(index, input, widening);
    long size = input.file().size();
    Cutter cutter = inOnePiece ? Cutter.NONE : work.cutterOf(input);
    List<FilePart> parts = cutter.cut(work.taskBytes());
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
    long taskBytes = work.taskBytes();
    reads.sort(Comparator.comparingLong(sized -> -Math.round((double) sized.bytes() / taskBytes)));
    List<FileDriver.Read> tasks = new ArrayList<>();
    List<FileDriver.Read> group = new ArrayList<>();
    long gathered = 0;
    for (int i = 0; i < reads.size(); i++) {
      group.add(reads.get(i).read());
      gathered += reads.get(i).bytes();
      if (gathered >= Math.min(taskBytes, work.share()) / 2 || i == reads.size() - 1) {
        tasks.add(new FileDriver.ReadEach(List.copyOf(group)));
        group.clear();
        gathered = 0;
      }
    }
    return tasks;
  }
}
