package dev.footfall.serving.internal.files;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;

/** Output folders, which it only reads. It follows their runs by listing them again. */
public final class FileStore implements Store {
  /** How long to wait for a command that is replacing files. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(20);

  private final List<String> roots;
  private final Duration refresh;
  private final FileCache cache = new FileCache();
  private final Stopwatch age = Stopwatch.createStarted();
  private FileSnapshot snapshot;

  /** Opens folders as a user typed them. A listing is used for as long as {@code refresh}. */
  public FileStore(List<String> folders, Duration refresh) throws IOException {
    this.roots = Listing.roots(folders);
    this.refresh = refresh;
    this.snapshot = new FileSnapshot(Listing.of(roots), cache);
  }

  @Override
  public <T> T read(Question<T> question) throws IOException {
    Stopwatch waited = Stopwatch.createStarted();
    for (boolean isStale = false; ; isStale = true) {
      try {
        return ask(question, latest(isStale));
      } catch (ChangedException | NoSuchFileException e) {
        // A file can also go in the moment between being found and being described.
        if (waited.elapsed().compareTo(PATIENCE) > 0 && isStale) {
          throw e;
        }
        Uninterruptibles.sleepUninterruptibly(PAUSE);
      }
    }
  }

  /** A failure proves nothing if a run has committed since the listing. */
  private static <T> T ask(Question<T> question, FileSnapshot asked) throws IOException {
    try {
      return question.ask(asked);
    } catch (IOException | UnusableInputException e) {
      PublishedFolder folder = asked.listing().analyzed();
      if (folder != null && folder.isOvertaken()) {
        throw new ChangedException(folder.root());
      }
      throw e;
    }
  }

  private synchronized FileSnapshot latest(boolean isStale) throws IOException {
    if (age.elapsed().compareTo(isStale ? PAUSE : refresh) >= 0 || isOvertakenOnDisk()) {
      Listing listing = Listing.of(roots);
      if (!listing.tables().equals(snapshot.listing().tables())) {
        cache.keepOnly(
            listing.tables().values().stream()
                .flatMap(files -> files.byDay().values().stream())
                .collect(Collectors.toSet()));
      }
      snapshot = new FileSnapshot(listing, cache);
      age.reset().start();
    }
    return snapshot;
  }

  /** On a disk it costs next to nothing to look for a new commit at every request. */
  private boolean isOvertakenOnDisk() throws IOException {
    PublishedFolder folder = snapshot.listing().analyzed();
    return folder != null && !Storage.isS3(folder.root()) && folder.isOvertaken();
  }

  @Override
  public void close() {
    // No file is kept open.
  }
}
