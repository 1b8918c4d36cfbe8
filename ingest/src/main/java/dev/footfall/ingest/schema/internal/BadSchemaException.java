package dev.footfall.ingest.schema.internal;

/** A schema that cannot be made into a table. Only the messages that name it are affected. */
public final class BadSchemaException extends RuntimeException {
  private static final long serialVersionUID = 1;

  BadSchemaException(String message) {
    super(message, null, false, false);
  }
}
