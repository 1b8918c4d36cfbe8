package dev.footfall.serving;

import dev.footfall.pipelines.Footfall;
import java.util.Properties;

/** The entry point of {@code footfall-serving.jar}. */
public final class Serving {
  private static final String LOGGER = "org.slf4j.simpleLogger.";

  private Serving() {}

  /** Runs a command, and ends the JVM with its status. */
  public static void main(String[] arguments) {
    if (arguments.length > 0
        && arguments[0].equals("serve")
        && System.getenv("FOOTFALL_LOG") == null) {
      // A server would fill a temporary file, so its own faults go to whatever supervises it.
      Properties settings = System.getProperties();
      settings.putIfAbsent(LOGGER + "logFile", "System.err");
      settings.putIfAbsent(LOGGER + "defaultLogLevel", "off");
      settings.putIfAbsent(LOGGER + "log.dev.footfall", "warn");
    }
    Footfall.main(arguments);
  }
}
