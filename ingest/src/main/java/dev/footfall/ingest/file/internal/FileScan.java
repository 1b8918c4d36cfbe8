package dev.footfall.ingest.file.internal;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import it.unimi.dsi.fastutil.longs.LongRBTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A pass over a file's messages that parses none. It finds how many of them have been read, under
 * any name, and where the rest can be cut into pieces.
 */
final class FileScan {
  private static final long PIECE_BYTES = 16 << 20;
  private static final int SAMPLED = 8;

  private final InputFile file;
  private final Predicate<Prefix> hasRead;
  private final @Nullable KnownFile earlier;
  private final MessageFile messages;
  private final List<Piece> pieces = new ArrayList<>();

  /** The starts of this file that are also those of files that have been read. */
  private final Set<Prefix> shared = new HashSet<>();

  /** The part of the earlier file's sample that is in this one. */
  private final Set<Long> met = new HashSet<>();

  private final LongSortedSet smallest = new LongRBTreeSet();
  private long first;
  private Prefix whole = Prefix.NONE;
  private Prefix settled = Prefix.NONE;

  // Of the piece that is being gathered.
  private long from;
  private long firstLine = 1;
  private long skipped;
  private Prefix content = Prefix.NONE;

  private FileScan(InputFile file, FileRuns runs, Syntax syntax, Set<Prefix> alsoRead) {
    this.file = file;
    this.hasRead = start -> runs.hasRead(start) || alsoRead.contains(start);
    this.earlier = runs.lastAt(file.path());
    this.messages = new MessageFile(file, syntax, 0, this::take);
  }

  /** Scans a file, as if some more starts than those of the earlier runs had been read. */
  static FileScan of(InputFile file, FileRuns runs, Syntax syntax, Set<Prefix> alsoRead)
      throws IOException {
    if (file.size() == 0 && file.name().endsWith(".gz")) {
      throw new UnusableInputException(
          file.path() + " is empty, which no gzip file is. Fetch or export it again.");
    }
    FileScan scan = new FileScan(file, runs, syntax, alsoRead);
    scan.messages.read(0, file.size(), 1);
    scan.cut(file.size());
    return scan;
  }

  KnownFile known() {
    List<Long> sample = new ArrayList<>(List.of(first));
    sample.addAll(smallest);
    return new KnownFile(file.path(), file.size(), file.modifiedMillis(), whole, settled, sample);
  }

  InputFile file() {
    return file;
  }

  /** Whether it may share its start with another file. Dead letters go by their file's name too. */
  boolean startsLike(KnownFile other) {
    return messages.framing() != Framing.DEAD_LETTERS && first == other.sample().get(0);
  }

  /** Those of its starts that count as read. */
  Set<Prefix> shared() {
    return shared;
  }

  /** The messages that have not been read. */
  List<Piece> pieces() {
    return pieces;
  }

  /** What was last read from its path, unless this goes on from there. */
  @Nullable KnownFile displaced() {
    return earlier == null || continues(earlier) ? null : earlier;
  }

  /** Whether it starts with another's messages. */
  boolean continues(KnownFile other) {
    return !Collections.disjoint(shared, other.ends());
  }

  /** Whether it has messages of the file that it displaced, which would be read twice. */
  boolean isEdited() {
    KnownFile displaced = displaced();
    return displaced != null
        && (first == displaced.sample().get(0) || 2 * met.size() >= displaced.sample().size());
  }

  private void take(Message message) {
    long hash = Prefix.hashOf(message);
    content = content.then(hash);
    sample(hash);
    settled = whole;
    // Letters that fail again come back under a new name, and are still to be read.
    whole =
        whole.then(
            messages.framing() == Framing.DEAD_LETTERS ? hash ^ Hashes.of(file.name()) : hash);
    boolean isLines = messages.framing() == Framing.LINES;
    boolean isKnown = hasRead.test(whole);
    if (isKnown) {
      shared.add(whole);
      pieces.clear();
      content = Prefix.NONE;
      skipped = isLines ? 0 : whole.messages();
    }
    // A piece of an object in S3 would have to download all that comes before it.
    if (isLines
        && (isKnown || (messages.position() - from >= PIECE_BYTES && !Storage.isS3(file.path())))) {
      cut(messages.position());
      firstLine = message.line() + 1;
    }
  }

  private void sample(long hash) {
    if (earlier != null && earlier.sample().contains(hash)) {
      met.add(hash);
    }
    if (whole.messages() == 0) {
      first = hash;
    } else if (smallest.add(hash) && smallest.size() == SAMPLED) {
      smallest.remove(smallest.lastLong());
    }
  }

  private void cut(long to) {
    if (content.messages() > 0) {
      pieces.add(new Piece(file, from, to, firstLine, skipped, content));
    }
    from = to;
    content = Prefix.NONE;
  }
}
