package dev.footfall.extract.internal;

/** The escaping of {@code extract}'s CSV, for other commands that print CSV. */
public final class CsvFields {
  private CsvFields() {}

  /** A text as a field, in which a spreadsheet finds no formula. */
  public static String of(String value) {
    return CsvOutput.field(value);
  }
}
