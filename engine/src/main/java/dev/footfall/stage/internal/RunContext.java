package dev.footfall.stage.internal;

import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What every worker knows of a run, whether it reads files or a topic.
 *
 * @param base the state that the run goes on from
 * @param forgottenFile the list of erased visitors, within the folder
 * @param buckets how many the stage by visitor has
 */
public record RunContext(
    AnalysisPlan plan,
    Staging staging,
    Checkpoint base,
    @Nullable String forgottenFile,
    int buckets)
    implements Serializable {

  /** How many buckets a stage has. Few rows are orders, touches or logins. */
  public int bucketsOf(FoldKey stage) {
    return stage == FoldKey.VISITOR ? buckets : Math.min(buckets, Math.max(2, buckets / 8));
  }

  public Forgotten readForgotten() throws IOException {
    return Forgotten.read(forgottenFile == null ? null : staging.resolve(forgottenFile));
  }
}
