package dev.footfall.snowplow.internal.config;

import dev.footfall.snowplow.internal.http.Endpoint;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file that an enrichment names with {@code uri} and {@code database}.
 *
 * @param setting the object that holds those two keys
 */
public record Database(Setting setting) {
  private static final Duration PATIENCE = Duration.ofMinutes(5);
  private static final int LARGEST = 1 << 30;

  public String name() {
    return setting.get("database").text();
  }

  /** Whether it names one of the lists that Snowplow hosts, for which Footfall has its own. */
  public boolean isSnowplows() {
    return setting
        .get("uri")
        .text()
        .matches("(s3|gs|https?)://([^/]*/)?snowplow-hosted-assets[-./].*");
  }

  /** Where it is on this machine; null if it has to be fetched. */
  public @Nullable Path local() {
    Setting uri = setting.get("uri");
    if (Setting.isHttp(uri.text()) || Storage.isS3(uri.path())) {
      return null;
    }
    Path file = Path.of(uri.path(), name());
    if (!Files.isRegularFile(file)) {
      throw unusable("there is no file " + file);
    }
    return file;
  }

  public byte[] read() {
    Setting uri = setting.get("uri");
    try {
      Path local = local();
      if (local != null) {
        return Files.readAllBytes(local);
      } else if (!Setting.isHttp(uri.text())) {
        return Storage.of(uri.path()).read(uri.path() + "/" + name());
      }
      URI address = uri.httpUri(uri.text().replaceFirst("/*$", "/") + name());
      return new Endpoint(Map.of(), PATIENCE, LARGEST).send("GET", address, null).successfulBody();
    } catch (NoSuchFileException e) {
      throw unusable("there is no such file");
    } catch (IOException e) {
      throw unusable(String.valueOf(e.getMessage()));
    }
  }

  public UnusableInputException unusable(String why) {
    return setting
        .get("database")
        .wrong(
            "names "
                + name()
                + ", which cannot be used: "
                + why
                + ". Check it and "
                + setting.get("uri").key());
  }
}
