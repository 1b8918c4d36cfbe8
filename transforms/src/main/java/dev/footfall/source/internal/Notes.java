package dev.footfall.source.internal;

import org.jspecify.annotations.Nullable;

/** Takes what a reader notices beside its rows. */
public interface Notes {
  /** Something the user should know. Equal messages are shown once. */
  void warn(String message);

  /** A placeholder, such as {@code undefined}, in place of one of the event's ids. */
  default void placeholder(String field) {}

  /** Where the reader of a part of a file puts what it cannot settle; null for a whole file. */
  default @Nullable Evidence evidence() {
    return null;
  }
}
