package dev.footfall.snowplow.internal.http;

import java.util.concurrent.Semaphore;

/** The most calls that all of a process's APIs and remote adapters may have under way. */
public record CallLimit(int most, Semaphore permits) {
  public static CallLimit of(int most) {
    return new CallLimit(most, new Semaphore(most));
  }
}
