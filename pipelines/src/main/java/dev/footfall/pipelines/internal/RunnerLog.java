package dev.footfall.pipelines.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * Sends the runners' logs to a file. That is {@code FOOTFALL_LOG} if it is set; else a temporary
 * file, which is kept only if the command fails.
 */
public final class RunnerLog {
  private static final String FILE_PROPERTY = "org.slf4j.simpleLogger.logFile";

  private final Path file;
  private final boolean temporary;

  private RunnerLog(Path file, boolean temporary) {
    this.file = file;
    this.temporary = temporary;
  }

  /** Call it before anything logs. */
  public static RunnerLog start() {
    String chosen = System.getProperty(FILE_PROPERTY, System.getenv("FOOTFALL_LOG"));
    Path file =
        chosen != null
            ? Path.of(chosen)
            : Path.of(
                System.getProperty("java.io.tmpdir"), "footfall-" + UUID.randomUUID() + ".log");
    System.setProperty(FILE_PROPERTY, file.toString());
    System.setProperty("org.slf4j.simpleLogger.showDateTime", "true");
    // YAUAA and the S3 client reach Log4j, which would say on standard error that it has no logger.
    System.getProperties()
        .putIfAbsent("org.apache.logging.log4j.simplelog.StatusLogger.level", "OFF");
    return new RunnerLog(file, chosen == null);
  }

  public void record(Throwable failure) {
    LoggerFactory.getLogger(RunnerLog.class).error("The command failed", failure);
  }

  public void finish(boolean failed) {
    if (failed && Files.exists(file)) {
      System.err.println("The log is at " + file);
    } else if (temporary) {
      file.toFile().deleteOnExit();
    }
  }
}
