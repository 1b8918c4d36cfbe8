package dev.footfall.snowplow;

import com.google.common.base.Preconditions;
import dev.footfall.snowplow.internal.text.Timestamps;
import dev.footfall.storage.internal.Storage;
import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.lang3.SerializationUtils;
import org.jspecify.annotations.Nullable;

/**
 * Where Snowplow's configuration files are, and the limits of a run. It holds paths only: each
 * worker reads the files for itself, so salts, passwords and keys never travel with a job.
 * Immutable.
 */
public final class EnrichConfig implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_CALLS = 256;

  private @Nullable String enrichments;
  private @Nullable String resolver;
  private @Nullable String remoteAdapters;
  private @Nullable Instant etlTime;
  private Duration scriptTimeout = Duration.ofSeconds(1);
  private int concurrentCalls = 16;
  private boolean acceptsLongValues;
  private boolean unmasksBadRows;

  private EnrichConfig() {}

  /** No configurable enrichment, and no schema repository. */
  public static EnrichConfig create() {
    return new EnrichConfig();
  }

  /** A folder with a JSON file for each enrichment, or one file that lists them. */
  public EnrichConfig withEnrichments(String path) {
    return changed(copy -> copy.enrichments = Storage.normalize(path));
  }

  /** An Iglu resolver's configuration. */
  public EnrichConfig withResolver(String path) {
    return changed(copy -> copy.resolver = Storage.normalize(path));
  }

  /** A JSON file that lists remote adapters. */
  public EnrichConfig withRemoteAdapters(String path) {
    return changed(copy -> copy.remoteAdapters = Storage.normalize(path));
  }

  /** Every event's {@code etl_tstamp}. By default it is the time at which the event is enriched. */
  public EnrichConfig withEtlTime(Instant time) {
    Preconditions.checkArgument(
        Timestamps.isInRange(time.toEpochMilli()),
        "etlTime is %s; it must be in the years 0 to 9999",
        time);
    return changed(copy -> copy.etlTime = time);
  }

  /** The CPU time that a script may take for one event. The default is a second. */
  public EnrichConfig withScriptTimeout(Duration limit) {
    Preconditions.checkArgument(
        limit.toMillis() > 0, "scriptTimeout is %s; it must be at least 1 ms", limit);
    return changed(copy -> copy.scriptTimeout = limit);
  }

  /**
   * The most calls to APIs and remote adapters that a step has under way in one process. The
   * default is 16.
   */
  public EnrichConfig withConcurrentCalls(int most) {
    Preconditions.checkArgument(
        most >= 1 && most <= MOST_CALLS,
        "concurrentCalls is %s; it must be from 1 to %s",
        most,
        MOST_CALLS);
    return changed(copy -> copy.concurrentCalls = most);
  }

  /** Keeps events with a value that is longer than its column allows. */
  public EnrichConfig withLongValues() {
    return changed(copy -> copy.acceptsLongValues = true);
  }

  /**
   * Keeps requests in bad rows as they came, so that they can be replayed. By default, bad rows
   * hide what the {@code anon_ip} and PII enrichments hide in events.
   */
  public EnrichConfig withUnmaskedBadRows() {
    return changed(copy -> copy.unmasksBadRows = true);
  }

  /** What {@link #withEnrichments} set. */
  public Optional<String> enrichments() {
    return Optional.ofNullable(enrichments);
  }

  /** What {@link #withResolver} set. */
  public Optional<String> resolver() {
    return Optional.ofNullable(resolver);
  }

  /** What {@link #withRemoteAdapters} set. */
  public Optional<String> remoteAdapters() {
    return Optional.ofNullable(remoteAdapters);
  }

  /** What {@link #withEtlTime} set. */
  public Optional<Instant> etlTime() {
    return Optional.ofNullable(etlTime);
  }

  /** What {@link #withScriptTimeout} set. */
  public Duration scriptTimeout() {
    return scriptTimeout;
  }

  /** What {@link #withConcurrentCalls} set. */
  public int concurrentCalls() {
    return concurrentCalls;
  }

  /** Whether {@link #withLongValues} was called. */
  public boolean acceptsLongValues() {
    return acceptsLongValues;
  }

  /** False if {@link #withUnmaskedBadRows} was called. */
  public boolean masksBadRows() {
    return !unmasksBadRows;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof EnrichConfig that && values().equals(that.values());
  }

  @Override
  public int hashCode() {
    return values().hashCode();
  }

  private List<Object> values() {
    return List.of(
        enrichments(),
        resolver(),
        remoteAdapters(),
        etlTime(),
        scriptTimeout,
        concurrentCalls,
        acceptsLongValues,
        unmasksBadRows);
  }

  private EnrichConfig changed(Consumer<EnrichConfig> change) {
    EnrichConfig copy = SerializationUtils.clone(this);
    change.accept(copy);
    return copy;
  }
}
