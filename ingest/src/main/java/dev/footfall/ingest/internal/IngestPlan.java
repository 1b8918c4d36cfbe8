package dev.footfall.ingest.internal;

import dev.footfall.ingest.message.internal.Syntax;
import dev.footfall.stream.internal.StreamFolder;
import java.io.Serializable;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What every worker knows of a command. It holds paths, and nothing that the files hold.
 *
 * @param id tells this command from any other in the same process
 * @param schemas the folder; empty for a command that only delivers
 * @param folder the job's own, which holds the dead letters
 * @param targetFileSize in bytes
 * @param flushInterval null for files, which are written in one flush
 */
public record IngestPlan(
    String id,
    String tenants,
    String schemas,
    StreamFolder folder,
    Syntax syntax,
    long targetFileSize,
    @Nullable Duration flushInterval)
    implements Serializable {
  public static final String COMMAND = "ingest";

  /** For the manifest. */
  public Map<String, String> flags() {
    return Map.of(
        StreamFolder.COMMAND,
        COMMAND,
        "tenants",
        tenants,
        "schemas",
        schemas,
        "format",
        syntax.name().toLowerCase(Locale.ROOT),
        "targetFileSize",
        Long.toString(targetFileSize));
  }
}
