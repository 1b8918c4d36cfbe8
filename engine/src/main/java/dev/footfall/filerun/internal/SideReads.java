package dev.footfall.filerun.internal;

import dev.footfall.fold.FoldKey;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import dev.footfall.threads.internal.InOrder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs small reads on threads of its own. Only Beam's thread may output, so their blocks wait in
 * memory until that one takes them, in the order in which the reads were started.
 */
final class SideReads implements AutoCloseable {
  private final RunContext run;
  private final InOrder<List<Filled>> reads;

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Filled(FoldKey stage, int bucket, byte[] records) {}

  SideReads(int threads, RunContext run, StageWriter out) {
    this.run = run;
    this.reads =
        new InOrder<>(
            threads,
            blocks -> {
              for (Filled block : blocks) {
                out.addBlock(block.stage(), block.bucket(), block.records());
              }
            });
  }

  /** Waits for an earlier one first, if every thread has one to go on with. */
  void start(FileDriver.Read read) throws IOException {
    reads.start(
        () -> {
          List<Filled> blocks = new ArrayList<>();
          StageWriter own =
              new StageWriter(
                  run,
                  (stage, bucket, block) -> blocks.add(new Filled(stage, bucket, block.take())));
          read.into(run, own);
          own.flush();
          return blocks;
        });
  }

  void finish() throws IOException {
    reads.finish();
  }

  @Override
  public void close() {
    reads.close();
  }
}
