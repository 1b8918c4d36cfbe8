package dev.footfall.pipelines.internal;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.footfall.folder.internal.LostRaceException;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/**
 * What to tell the user of something thrown, which a runner may have wrapped many times.
 *
 * @param isUsers whether the flags or the input are at fault
 * @param needsTrace whether the message alone may not be enough
 */
public record Failure(String message, boolean isUsers, boolean needsTrace, Throwable thrown) {
  private static final String RETRY =
      " Earlier results are whole; run the same command again to go on.";

  /** 0 for none; 2 for wrong flags or unusable input; else 1. */
  public static int statusOf(@Nullable Failure failure) {
    return failure == null ? 0 : failure.isUsers ? 2 : 1;
  }

  /** For a cluster's own process, which takes an exception and not an exit status. */
  public RuntimeException toException() {
    return new IllegalStateException("footfall: " + message, thrown);
  }

  public static Failure of(Throwable thrown) {
    List<Throwable> causes = ExceptionUtils.getThrowableList(thrown);
    for (Throwable cause : causes) {
      if (cause instanceof UnusableInputException
          || cause instanceof LostRaceException
          || cause instanceof StaleDataException) {
        return new Failure(
            String.valueOf(cause.getMessage()),
            cause instanceof UnusableInputException,
            false,
            thrown);
      } else if (cause instanceof AccessDeniedException denied) {
        return new Failure(
            "No permission for " + denied.getFile() + ". Check its owner and mode.",
            true,
            false,
            thrown);
      }
    }
    Optional<String> heap = Shortages.ofMemory(causes);
    Optional<String> shortage = heap.or(() -> Shortages.ofDisk(causes));
    if (shortage.isPresent()) {
      return new Failure(shortage.get() + RETRY, false, heap.isPresent(), thrown);
    }
    // A cluster may send back only the text of what a worker threw.
    String marker = UnusableInputException.class.getName() + ": ";
    for (Throwable cause : Lists.reverse(causes)) {
      String text = String.valueOf(cause.getMessage());
      if (text.contains(marker)) {
        String message = text.substring(text.lastIndexOf(marker) + marker.length());
        return new Failure(message.replaceFirst("(?s)\\n\\s+at .*", ""), true, false, thrown);
      }
    }
    Throwable reason =
        causes.stream()
            .filter(IOException.class::isInstance)
            .findFirst()
            .orElseGet(() -> Throwables.getRootCause(thrown));
    String text =
        reason.getClass() == IOException.class
            ? String.valueOf(reason.getMessage())
            : ExceptionUtils.getMessage(reason);
    return new Failure(
        "Failed: " + text.lines().findFirst().orElse("").replaceFirst("\\.?$", ".") + RETRY,
        false,
        true,
        thrown);
  }
}
