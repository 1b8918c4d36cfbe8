package dev.footfall.ingest.file.internal;

import com.google.common.collect.Sets;
import dev.footfall.ingest.internal.IngestPlan;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.InputListing;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.function.Uncheck;

/** What is new in the files of a run. */
public final class NewMessages {
  final List<KnownFile> inputs = new ArrayList<>();

  /** The largest first, so that none is left to run alone at the end. */
  final List<Piece> pieces = new ArrayList<>();

  private final FileRuns runs;
  private final Syntax syntax;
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
    this.runs = runs;
    this.syntax = plan.syntax();
    List<FileScan> scans =
        touched.parallelStream()
            .map(file -> Uncheck.get(() -> FileScan.of(file, runs, syntax, Set.of())))
            .sorted(Comparator.comparingLong(scan -> scan.known().whole().messages()))
            .toList();
    Set<Prefix> taken = new HashSet<>();
    for (FileScan first : scans) {
      KnownFile file = first.known();
      FileScan scan = first.pieces().isEmpty() ? first : withoutSharedStart(first);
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

  /**
   * Scans a file again if it starts as another does: a shorter one of this run, or a longer one of
   * an earlier run.
   */
  private FileScan withoutSharedStart(FileScan scan) throws IOException {
    KnownFile file = scan.known();
    Set<Prefix> read = new HashSet<>();
    inputs.stream().filter(scan::startsLike).forEach(shorter -> read.addAll(shorter.ends()));
    for (KnownFile other : runs.files()) {
      if (scan.startsLike(other)
          && !other.path().equals(file.path())
          && other.whole().messages() > file.whole().messages()) {
        read.addAll(Sets.intersection(file.ends(), startsOf(other, file)));
      }
    }
    return read.isEmpty() ? scan : FileScan.of(scan.file(), runs, syntax, read);
  }

  /** Only the longer file itself can show whether it starts with all of the shorter. */
  private Set<Prefix> startsOf(KnownFile longer, KnownFile shorter) throws IOException {
    Optional<InputFile> now = Storage.of(longer.path()).find(longer.path());
    FileScan scan = now.isEmpty() ? null : FileScan.of(now.get(), runs, syntax, shorter.ends());
    if (scan == null || !scan.continues(longer)) {
      throw new UnusableInputException(
          "%s starts as the longer %s did, which has been read, so its rows in the lakes may be doubled. Take it out of --input, and put only the new messages in another file."
              .formatted(shorter.path(), longer.path()));
    }
    return scan.shared();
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
