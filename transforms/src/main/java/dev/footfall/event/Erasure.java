package dev.footfall.event;

import org.jspecify.annotations.Nullable;

/** The visitors and users who are being erased. Neither has a null id. */
public interface Erasure {
  /** Whether a visitor is among them. */
  boolean hasVisitor(@Nullable String visitorId);

  /** Whether a user is among them. */
  boolean hasUser(@Nullable String userId);
}
