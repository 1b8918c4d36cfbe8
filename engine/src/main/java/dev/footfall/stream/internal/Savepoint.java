package dev.footfall.stream.internal;

import java.time.Instant;

/** A copy of a job's state that Flink can resume from: a savepoint or a checkpoint. */
public record Savepoint(String path, Instant taken) {
  /** To the second, as S3 tells the time. */
  boolean isSince(Instant time) {
    return taken.getEpochSecond() >= time.getEpochSecond();
  }
}
