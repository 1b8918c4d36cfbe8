package dev.footfall.adobe.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.CharMatcher;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import dev.footfall.source.internal.Encoding;
import dev.footfall.tabular.internal.CsvRow;
import dev.footfall.tabular.internal.CsvTable;
import dev.footfall.tabular.internal.WantedColumn;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Respells hits that were saved as CSV in Adobe's own tabs and backslashes, line for line. */
final class CsvAsHits extends AbstractIterator<InputStream> {
  private static final CharMatcher NEEDS_BACKSLASH = CharMatcher.anyOf("\t\n\\");

  private final CsvTable table;
  private long nextLine = 1;

  private CsvAsHits(CsvTable table) {
    this.table = table;
  }

  /** The hits of a CSV file that is at its start, with blank lines where its header was. */
  static InputStream of(InputStream csv, Feed feed, Consumer<String> warn) {
    List<WantedColumn> wanted =
        feed.header().names().stream()
            .filter(Header::isHeaderRow)
            .map(name -> WantedColumn.required(name, "Check the header."))
            .toList();
    // Latin-1 gives every byte back as it came, whatever the file's own encoding.
    CsvTable table = new CsvTable(feed.source(), csv, Encoding.strict(ISO_8859_1), wanted, warn);
    return new SequenceInputStream(Iterators.asEnumeration(new CsvAsHits(table)));
  }

  @Override
  protected @Nullable InputStream computeNext() {
    CsvRow row = table.next();
    if (row == null) {
      return endOfData();
    }
    StringJoiner line = new StringJoiner("\t", "\n".repeat((int) (row.line() - nextLine)), "\n");
    for (String field : row.fields().isEmpty() ? List.of(row.text()) : row.fields()) {
      line.add(
          NEEDS_BACKSLASH.matchesAnyOf(field) ? field.replaceAll("[\t\n\\\\]", "\\\\$0") : field);
    }
    String respelled = line.toString();
    nextLine += CharMatcher.is('\n').countIn(respelled);
    return new ByteArrayInputStream(respelled.getBytes(ISO_8859_1));
  }
}
