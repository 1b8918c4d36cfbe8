package dev.footfall.filerun.internal;

import dev.footfall.shuffle.internal.Progress;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.FilePart;
import dev.footfall.source.internal.PlannedInput;
import dev.footfall.source.internal.Widening;
import dev.footfall.stage.internal.RunContext;
import dev.footfall.stage.internal.StageWriter;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.LongConsumer;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;

/** The ways to read one of the user's files. {@code index} is its place among the run's inputs. */
record ReadInput(int index, PlannedInput input, Widening widening) implements Serializable {
  /** With a spare core, another thread unpacks it. */
  FileDriver.Read whole(boolean hasSpareCore) {
    return (run, out) ->
        open(
            Progress.BYTES_READ::add,
            bytes -> {
              FileAdmission rows = admission(run, out, null);
              if (hasSpareCore) {
                bytes.unpackAhead();
              }
              input.reader().read(bytes, rows);
              rows.finish(bytes.md5(), 0);
            });
  }

  FileDriver.Read part(FilePart part) {
    return (run, out) -> {
      open(
          count -> {},
          bytes -> {
            bytes.keepTo(part);
            readPart(bytes, part, run, out);
          });
      Progress.BYTES_READ.add(part.end() - part.start());
    };
  }

  /** For a file that is read in parts. MD5 cannot be shared among workers. */
  FileDriver.Read digest() {
    return (run, out) ->
        open(count -> {}, bytes -> admission(run, out, null).finish(bytes.md5(), 0));
  }

  /** Unpacks it on one thread, while others parse its parts. */
  FileDriver.Read unpackingForOthers(int threads) {
    return (run, out) ->
        open(
            Progress.BYTES_READ::add,
            bytes -> {
              Cutter cutter = input.reader().cutter(input.file());
              Evidence evidence = new Evidence();
              try (SideReads parsers = new SideReads(threads, run, out)) {
                boolean isCut =
                    cutter.cutUnpacked(
                        bytes.decompressed(),
                        Reads.UNPACKED_PART,
                        (part, text) -> parsers.start(unpackedPart(part, text)));
                evidence.requireOfAnyPart("cut", isCut);
                parsers.finish();
              }
              admission(run, out, evidence).finish(bytes.md5(), 0);
            });
  }

  private FileDriver.Read unpackedPart(FilePart part, byte[] text) {
    return (run, out) -> {
      try (FileBytes bytes = new FileBytes(input.file(), count -> {})) {
        bytes.keepTo(part, text);
        readPart(bytes, part, run, out);
      }
    };
  }

  private void readPart(FileBytes bytes, FilePart part, RunContext run, StageWriter out)
      throws IOException {
    FileAdmission rows = admission(run, out, new Evidence());
    input.reader().read(bytes, rows);
    rows.finish("", part.start());
  }

  private FileAdmission admission(RunContext run, StageWriter out, @Nullable Evidence evidence)
      throws IOException {
    return new FileAdmission(run, index, input.file().path(), widening, out, evidence);
  }

  private void open(LongConsumer progress, IOConsumer<FileBytes> reading) throws IOException {
    try (FileBytes bytes = new FileBytes(input.file(), progress)) {
      input.file().readUnchanged(() -> reading.accept(bytes));
    }
  }
}
