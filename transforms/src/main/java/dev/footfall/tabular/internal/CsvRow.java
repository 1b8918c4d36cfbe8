package dev.footfall.tabular.internal;

import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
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

  /** The line on which a quote is opened and never closed. */
  static CsvRow unclosed(long line, String text) {
    return new CsvRow(line, text, List.of(), null)
        .withFault(RejectReason.MALFORMED, "a quote is opened and not closed");
  }

  private CsvRow withFault(RejectReason reason, String detail) {
    return new CsvRow(line, text, fields, new BadRowException(reason, detail));
  }

  /** This row, with a fault unless it has a field for each of a header's names and no more. */
  CsvRow checkedAgainst(int names) {
    return fits(fields, names)
        ? this
        : withFault(
            fields.size() < names ? RejectReason.SHORT_ROW : RejectReason.LONG_ROW,
            "the row has " + fields.size() + " fields and the header " + names);
  }

  static boolean fits(List<String> fields, int names) {
    return fields.size() >= names && CsvSplitter.filledWidth(fields) <= names;
  }

  /** Gives the sink its event or its rejection. */
  void emit(EventMapper mapper, int[] positions, RowSink sink) {
    if (fault != null) {
      sink.reject(this, fault.reason(), fault.detail());
    } else {
      mapper.emit(mapper.plan().rowOf(positions, this::value), this, sink);
    }
  }
}
