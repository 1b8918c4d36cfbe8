package dev.footfall.folder.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IORunnable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves staged files into place, and clears away what is left. Any step may be done again. */
public final class StagedFiles {
  private static final Logger LOG = LoggerFactory.getLogger(StagedFiles.class);
  private static final Pattern OF_A_RUN = Pattern.compile("(\\d{1,9})-[^/]+/.*");
  private static final int MOST_TRIES = 20;

  private StagedFiles() {}

  /** Moves a file within a folder, and says whether it is in place, by this call or an earlier. */
  @CanIgnoreReturnValue
  public static boolean publish(String root, StagedFile file) throws IOException {
    String to = root + "/" + file.to();
    return move(root + "/" + file.from(), to) || Storage.of(to).find(to).isPresent();
  }

  /** Moves a file over whatever is at the target, and says whether it was there to move. */
  public static boolean move(String from, String to) throws IOException {
    Storage storage = Storage.of(from);
    for (int tries = 1; ; tries++) {
      try {
        storage.move(from, to);
        return true;
      } catch (NoSuchFileException | FileAlreadyExistsException e) {
        // If it is still there, the target's empty folder was cleared away from under the move.
        if (storage.find(from).isEmpty()) {
          return false;
        } else if (tries == MOST_TRIES) {
          throw e;
        }
      }
    }
  }

  /** Deletes what attempts at a run and at earlier ones have staged, since none can commit now. */
  public static void deleteUpTo(String root, int run) {
    delete(root, run, /* withDrafts= */ false);
  }

  /** As {@link #deleteUpTo}, with the loose files that a stream keeps there while it runs. */
  public static void deleteAfterStream(String root, int run) {
    delete(root, run, /* withDrafts= */ true);
  }

  private static void delete(String root, int run, boolean withDrafts) {
    String folder = root + "/" + Staging.FOLDER;
    tidy(
        folder,
        () -> {
          List<String> spent = new ArrayList<>();
          for (InputFile file : Storage.of(root).list(folder)) {
            Matcher name = OF_A_RUN.matcher(file.path().substring(folder.length() + 1));
            if (name.matches() ? Integer.parseInt(name.group(1)) <= run : withDrafts) {
              spent.add(file.path());
            }
          }
          Storage.of(root).delete(spent);
          Storage.of(root).tidy(folder);
        });
  }

  /** Deletes a folder that is of no more use. */
  public static void discard(String folder) {
    tidy(folder, () -> Storage.of(folder).deleteFolder(folder));
  }

  /**
   * Clearing up never fails a run. Others may be deleting the same files, and the next run will.
   */
  private static void tidy(String folder, IORunnable step) {
    try {
      step.run();
    } catch (IOException | UncheckedIOException | UnusableInputException e) {
      LOG.warn("Could not delete all of {}", folder, e);
    }
  }
}
