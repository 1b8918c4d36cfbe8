package dev.footfall.source;

/**
 * Input, flags or a stored folder that cannot be used. The message is for the user: it names the
 * cause and the remedy in a line or two. Commands print it and exit with status 2.
 */
public final class UnusableInputException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** With a message that names the cause and the remedy. */
  public UnusableInputException(String message) {
    super(message);
  }

  /** As above, keeping what was caught for the log. */
  public UnusableInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
