package dev.footfall.tabular.internal;

import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record of a CSV file.
 *
 * @param line where it starts, from 1
 * @param text as written
 * @param fields its values
 * @param fault why it cannot be used, if it cannot
 */
public record CsvRow(long line, String text, List<String> fields, @Nullable BadRowException fault)
    implements RawRow {

  /** The value in a column; null if it is empty or {@code \N}, which databases write for null. */
  public @Nullable String value(int position) {
    String value = fields.get(position);
    return value.isEmpty() || value.equals("\\N") ? null : value;
  }

  CsvRow withFault(RejectReason reason, String detail) {
    return new CsvRow(line, text, fields, new BadRowException(reason, detail));
  }
}
