package dev.footfall.ingest.message.internal;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A message as it arrived.
 *
 * @param source a file, or {@code TOPIC/PARTITION}
 * @param line in the file, from 1; or the offset
 * @param bytes null for a Kafka record with no value
 * @param size of the whole message, of which the bytes may be only the start
 * @param headers Kafka's
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Message(
    String source,
    long line,
    byte @Nullable [] bytes,
    long size,
    Map<String, byte[]> headers,
    long arrivalMillis) {
  /** The most bytes that a message may have. */
  public static final int LONGEST = 8 << 20;

  /** The most that a dead letter keeps of a message in a file. */
  public static final int LONGEST_KEPT = 32 << 20;
}
