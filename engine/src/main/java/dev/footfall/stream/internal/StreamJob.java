package dev.footfall.stream.internal;

import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;

/**
 * What every worker knows of a launch.
 *
 * @param horizon before which a run with an end makes its rows final, in microseconds
 * @param flushInterval how often each bucket folds and writes
 */
public record StreamJob(RunContext context, long launch, long horizon, Duration flushInterval)
    implements Serializable {

  /** For a run that has been claimed. */
  public static StreamJob of(StreamFolder folder, StreamPlan plan, StreamRequest request)
      throws IOException {
    Ledger ledger = folder.log().ledger();
    Staging staging = new Staging(folder.root(), plan.run(), "", ledger.firstDay());
    return new StreamJob(
        new RunContext(
            request.analysis(), staging, ledger.latest(), ledger.forgottenFile(), plan.buckets()),
        plan.launch(),
        plan.horizon(),
        request.flushInterval());
  }

  StreamFolder folder() {
    return new StreamFolder(context.staging().root());
  }

  int run() {
    return context.staging().run();
  }

  Publisher publisher() {
    return new Publisher(folder(), run(), launch, new TableOutput(context.plan().tables()));
  }

  /** Attempts at the same step share a folder, so publishing one clears away the others. */
  Staging staging(String step) {
    return new Staging(context.staging().root(), run(), step, context.staging().firstDay());
  }

  /** How many buckets there are, in all stages. */
  int allBuckets() {
    return Arrays.stream(FoldKey.values()).mapToInt(context::bucketsOf).sum();
  }
}
