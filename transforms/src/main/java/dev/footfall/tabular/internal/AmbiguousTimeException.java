package dev.footfall.tabular.internal;

/** A time that can be read in two ways. The message says how to choose. */
final class AmbiguousTimeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  AmbiguousTimeException(String oneFormat, String otherFormat) {
    super(
        "choose with --timeFormat=\"%s\" or \"%s\"".formatted(oneFormat, otherFormat),
        null,
        false,
        false);
  }
}
