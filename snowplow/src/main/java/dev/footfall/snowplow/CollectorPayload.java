package dev.footfall.snowplow;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One request that reached a collector.
 *
 * @param id follows from the record and its position, and gives ids to events that have none
 * @param vendor with {@code version}, the adapter that the request's path names
 * @param query still encoded
 * @param encoding the query's charset
 * @param timestamp when it arrived, in epoch milliseconds
 * @param ipAddress the client's, after any forwarding headers
 * @param headers each as {@code Name: value}
 */
public record CollectorPayload(
    String id,
    String vendor,
    String version,
    @Nullable String query,
    Charset encoding,
    @Nullable String contentType,
    @Nullable String body,
    @Nullable String collector,
    @Nullable String hostname,
    @Nullable Long timestamp,
    @Nullable String ipAddress,
    @Nullable String userAgent,
    @Nullable String referer,
    List<String> headers,
    @Nullable String networkUserId) {

  /** Copies the headers. */
  public CollectorPayload {
    headers = List.copyOf(headers);
  }

  /** The same request with another body, or none. */
  public CollectorPayload withBody(@Nullable String other) {
    return new CollectorPayload(
        id,
        vendor,
        version,
        query,
        encoding,
        contentType,
        other,
        collector,
        hostname,
        timestamp,
        ipAddress,
        userAgent,
        referer,
        headers,
        networkUserId);
  }
}
