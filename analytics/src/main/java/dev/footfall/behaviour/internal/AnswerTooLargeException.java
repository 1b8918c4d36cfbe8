package dev.footfall.behaviour.internal;

import dev.footfall.source.UnusableInputException;

/** A question whose answer passes a limit. Its cause has the message for a command's user. */
public final class AnswerTooLargeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AnswerTooLargeException(String message) {
    super(message, new UnusableInputException(message));
  }
}
