package dev.footfall.source.internal;

import com.google.common.primitives.Longs;
import java.io.IOException;

/** Some files of a total stored size, and how finely some workers should share them. */
public record Workload(int files, long bytes, int workers) {
  /** Opening a file costs about as much as reading this much of it. */
  public static final long BYTES_TO_OPEN = 64 << 10;

  /** So many that no worker is long idle at the end, and so few that their fixed cost is small. */
  private static final int TASKS_A_WORKER = 12;

  private static final long SMALLEST_PART = 4 << 20;

  /** Each part reads the file's head again, which is nothing beside this much. */
  private static final long GOOD_PART = 32 << 20;

  /** The bytes that fall to one worker. */
  public long share() {
    return (bytes + files * BYTES_TO_OPEN) / workers;
  }

  /** The bytes of one task, and so of a part of a large file. */
  public long taskBytes() {
    long worthOpening = Math.min(GOOD_PART, share() * workers / (2 * TASKS_A_WORKER));
    return Longs.max(SMALLEST_PART, worthOpening, share() / TASKS_A_WORKER);
  }

  /** It cuts the file only if that alone would keep one worker busy while others wait. */
  public Cutter cutterOf(PlannedInput input) throws IOException {
    long size = input.file().size();
    return size > share() / 2 && size > SMALLEST_PART
        ? input.reader().cutter(input.file())
        : Cutter.NONE;
  }
}
