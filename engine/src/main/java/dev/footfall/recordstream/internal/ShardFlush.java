package dev.footfall.recordstream.internal;

import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One flush of one shard: where its files are written, and what is reported of them. */
public final class ShardFlush {
  private final Staging staging;
  private final int shard;
  private final boolean last;
  private final List<StagedFile> files = new ArrayList<>();
  private final RecordTally tally = new RecordTally();
  private byte @Nullable [] memory;

  public ShardFlush(Staging staging, int shard, boolean last, byte @Nullable [] memory) {
    this.staging = staging;
    this.shard = shard;
    this.last = last;
    this.memory = memory;
  }

  /** The stream's folder, its run, and new paths for files that are not to be published. */
  public Staging staging() {
    return staging;
  }

  public int shard() {
    return shard;
  }

  /** Whether the run ends with this flush. The last one takes place even with no block. */
  public boolean isLast() {
    return last;
  }

  /** A name that no other flush in the folder has, such as {@code run-000001-003-000042}. */
  public String name() {
    return String.format(Locale.ROOT, "run-%06d-%s", staging.run(), staging.attempt());
  }

  /**
   * Gives the full path at which to write a file that is to be published at a path within the
   * folder.
   */
  public String stage(String published) {
    String path = newPath();
    publish(path, published);
    return path;
  }

  /** A full path at which to write a file whose name is not known yet. */
  public String newPath() {
    return staging.resolve(staging.newPath());
  }

  /** Has the file at a {@link #newPath} published at a path within the folder. */
  public void publish(String path, String published) {
    files.add(new StagedFile(path.substring(staging.root().length() + 1), published, 0));
  }

  public RecordTally tally() {
    return tally;
  }

  /** What the shard's last flush in this run left with {@link #remember}, if anything. */
  public byte @Nullable [] memory() {
    return memory;
  }

  /** Leaves bytes for the shard's next flush in this run. Checkpoints hold them. */
  public void remember(byte[] bytes) {
    memory = bytes;
  }

  public List<StagedFile> files() {
    return files;
  }
}
