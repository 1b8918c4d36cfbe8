package dev.footfall.forget.internal;

import com.google.common.base.CharMatcher;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.Text;
import dev.footfall.storage.internal.Storage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's file of visitor ids or user ids, one a line.
 *
 * @param lines the line of each id, by which messages name it without repeating it
 */
public record IdList(Kind kind, String path, Map<String, Integer> lines) {
  private static final CharMatcher SEPARATOR = CharMatcher.anyOf(",;\t");
  private static final CharMatcher BYTE_ORDER_MARK = CharMatcher.is('\uFEFF');
  private static final Pattern HEADER = Pattern.compile("(?i)(visitor|user)[ _]?id");
  private static final Pattern QUOTED = Pattern.compile("\"((?:[^\"]|\"\")*+)\"");

  /** What the ids name. */
  public enum Kind {
    VISITOR("Write ids as in the visitor_id column; Adobe's are high:low."),
    USER("Write ids as in the user_id column, in the same letter case.");

    final String advice;

    Kind(String advice) {
      this.advice = advice;
    }

    String noun() {
      return name().toLowerCase(Locale.ROOT);
    }

    long hashOf(String id) {
      return this == VISITOR ? Forgotten.hashOfVisitor(id) : Forgotten.hashOfUser(id);
    }
  }

  /** Reads the file, and refuses one whose ids would match nobody for the way it was saved. */
  public static IdList read(Kind kind, String typed, Charset charset) throws IOException {
    String path = Storage.normalize(typed);
    if (Storage.of(path).find(path).isEmpty()) {
      throw new UnusableInputException(
          "--%ss names %s, which is no file. Give it a file with one id a line."
              .formatted(kind.noun(), path));
    }
    try (InputStream stored = Storage.of(path).open(path);
        BufferedReader text =
            new BufferedReader(Text.Source.of(FileBytes.decompress(stored), charset).reader())) {
      return parse(kind, path, text);
    }
  }

  private static IdList parse(Kind kind, String path, BufferedReader text) throws IOException {
    Map<String, Integer> lines = new LinkedHashMap<>();
    Set<String> withColumns = new HashSet<>();
    int number = 0;
    for (String line = text.readLine(); line != null; line = text.readLine()) {
      number++;
      String cell =
          CharMatcher.whitespace().or(SEPARATOR).trimFrom(BYTE_ORDER_MARK.trimLeadingFrom(line));
      Matcher quoted = QUOTED.matcher(cell);
      String id = quoted.matches() ? quoted.group(1).replace("\"\"", "\"") : cell;
      if (id.indexOf('\0') >= 0 || Text.isDamaged(id)) {
        throw notText(path);
      } else if (Ids.isRounded(id)) {
        throw new UnusableInputException(
            "Line %d of %s has %s, an id that a spreadsheet has rounded. Save the ids as text."
                .formatted(number, path, id));
      } else if (!id.isBlank() && !HEADER.matcher(id).matches()) {
        lines.putIfAbsent(id, number);
        if (!quoted.matches() && SEPARATOR.matchesAnyOf(id)) {
          withColumns.add(id);
        }
      }
    }
    if (lines.isEmpty()) {
      throw new UnusableInputException(
          path + " holds no " + kind.noun() + " id. Write one a line.");
    } else if (2 * withColumns.size() > lines.size()) {
      throw new UnusableInputException(
          path
              + " has several columns. Keep only the ids, one a line, and put double quotes around"
              + " an id that holds a comma, a semicolon or a tab.");
    }
    return new IdList(kind, path, lines);
  }

  private static UnusableInputException notText(String path) {
    return new UnusableInputException(
        path
            + " is not text in this encoding. Save it as UTF-8, or name its encoding, as in"
            + " --encoding=UTF-16.");
  }
}
