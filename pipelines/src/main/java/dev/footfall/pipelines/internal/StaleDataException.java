package dev.footfall.pipelines.internal;

/** The alarm of {@code status}: exit status 1, with a message and no trace. */
final class StaleDataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  StaleDataException(String message) {
    super(message);
  }
}
