package dev.footfall.ingest.file.internal;

import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.InputFile;
import dev.footfall.source.internal.InputListing;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/** What is new in the files of a run. */
public final class NewMessages {
  final List<KnownFile> inputs = new ArrayList<>();

  /** The largest first, so that none is left to run alone at the end. */
  final List<Piece> pieces = new ArrayList<>();

  private final List<String> skipped = new ArrayList<>();
  private final List<String> replaced = new ArrayList<>();

  NewMessages(List<String> paths, IngestPlan plan, FileRuns runs) throws IOException {
    List<InputFile> touched = new ArrayList<>();
    for (InputFile file : withoutOwnFiles(paths, plan.folder().resolve(""))) {
      KnownFile earlier = runs.lastAt(file.path());
      if (earlier != null && earlier.isUntouched(file)) {
        skipped.add(file.path());
      } else {
        touched.add(file);
      }
    }
    List<FileScan> scans =
        touched.parallelStream()
            .map(file -> Uncheck.get(() -> FileScan.of(file, runs, plan.syntax())))
            .toList();
    Set<Prefix> taken = new HashSet<>();
    for (FileScan scan : scans) {
      KnownFile file = scan.known();
      if (!scan.pieces().isEmpty() && taken.add(file.whole())) {
        add(scan, scans);
      } else if (file.whole().messages() > 0) {
        skipped.add(file.path());
      }
    }
    pieces.sort(Comparator.comparingLong(piece -> piece.from() - piece.to()));
  }

  /** The files whose messages have been read before, under any name. */
  public List<String> skipped() {
    return skipped;
  }

  /** The paths that now hold other messages, while those that they held are in no input. */
  public List<String> replaced() {
    return replaced;
  }

  public boolean isEmpty() {
    return pieces.isEmpty();
  }

  private void add(FileScan scan, List<FileScan> all) {
    KnownFile file = scan.known();
    if (scan.isEdited()) {
      throw new UnusableInputException(
          file.path()
              + " has been edited since it was read, and its rows in the lakes would be doubled. Take it out of --input, and put only the new messages in another file.");
    }
    KnownFile displaced = scan.displaced();
    if (displaced != null && all.stream().noneMatch(other -> other.continues(displaced))) {
      replaced.add(file.path());
    }
    inputs.add(file);
    pieces.addAll(scan.pieces());
  }

  /** The job's folder may lie within the input. Its dead letters are read only when asked for. */
  private static List<InputFile> withoutOwnFiles(List<String> paths, String root)
      throws IOException {
    List<InputFile> files = InputListing.list(paths);
    boolean asked =
        paths.stream().anyMatch(path -> (Storage.normalize(path) + "/").startsWith(root));
    return files.stream().filter(file -> asked || !file.path().startsWith(root)).toList();
  }
}
