package dev.footfall.ga4.internal;

import org.jspecify.annotations.Nullable;

/** The row that a reader of the export is at, whatever kind of file holds it. */
interface ExportRow {
  /** A column's values in the current row. One that the file lacks has none. */
  interface Column {
    /** How many elements its list has. */
    int size();

    /** The value in an element of its list, or with index 0 the value of a column in no list. */
    @Nullable String text(int index);

    default @Nullable String text() {
      return text(0);
    }
  }

  /** A column in no list, such as {@code ecommerce.transaction_id}. Ask before the first row. */
  Column column(String path);

  /** A field of each element of a list, such as {@code price} of {@code items}. */
  Column inList(String list, String path);
}
