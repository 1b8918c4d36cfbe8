package dev.footfall.extract.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes hits as UTF-8 CSV in which a spreadsheet finds no formula. */
public final class CsvOutput implements HitOutput {
  private static final CharMatcher STARTS_FORMULA = CharMatcher.anyOf("=+-@＝＋－＠");
  private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",;\t\"\r\n").precomputed();
  private static final Pattern NUMBER = Pattern.compile("-\\d+(\\.\\d+)?");

  private final Writer out;

  CsvOutput(String path, List<String> names) throws IOException {
    out = new BufferedWriter(new OutputStreamWriter(Storage.of(path).create(path), UTF_8));
    add(new ArrayList<>(names));
  }

  /** A value as a field. An apostrophe before it has a spreadsheet take it as text. */
  public static String field(String value) {
    String text = looksLikeFormula(value) ? "'" + value : value;
    return NEEDS_QUOTES.matchesAnyOf(text) ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private static boolean looksLikeFormula(String value) {
    String visible = value.stripLeading();
    return value.startsWith("\t")
        || value.startsWith("\r")
        || (!visible.isEmpty()
            && STARTS_FORMULA.matches(visible.charAt(0))
            && !NUMBER.matcher(value).matches());
  }

  @Override
  public void add(List<@Nullable String> values) throws IOException {
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      if (i > 0) {
        out.write(',');
      }
      if (value != null) {
        out.write(field(value));
      } else if (values.size() == 1) {
        // Readers pass over an empty line.
        out.write("\"\"");
      }
    }
    out.write('\n');
  }

  @Override
  public void close() throws IOException {
    out.close();
  }
}
