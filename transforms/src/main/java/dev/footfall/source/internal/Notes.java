package dev.footfall.source.internal;

/** Takes what a reader notices beside its rows. */
public interface Notes {
  /** Something the user should know. Equal messages are shown once. */
  void warn(String message);

  /** A placeholder, such as {@code undefined}, in place of one of the event's ids. */
  default void placeholder(String field) {}
}
