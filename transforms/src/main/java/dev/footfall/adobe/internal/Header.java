package dev.footfall.adobe.internal;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** The names of a feed's columns. Customers choose them, so they are only ever found by name. */
public final class Header {
  /** The index of a column that the feed lacks. */
  public static final int ABSENT = -1;

  private static final CharMatcher PADDING =
      CharMatcher.whitespace().or(CharMatcher.anyOf("\"\uFEFF,;|"));
  private static final Pattern TELLING_NAME =
      Pattern.compile(
          "(?i)(?:^|[\t,;|\"\uFEFF]) *(?:post_)?(?:visid_high|visid_low|visit_page_num|exclude_hit|(?:cust_)?hit_time_gmt) *(?:[\t,;|\"\r]|$)");

  private final List<String> names;
  private final Map<String, Integer> indexes = new HashMap<>();

  /** From the names, in any letter case. Of two with one name, the first is found. */
  public Header(List<String> names) {
    this.names =
        names.stream().map(name -> PADDING.trimFrom(name).toLowerCase(Locale.ROOT)).toList();
    for (int i = 0; i < names.size(); i++) {
      indexes.putIfAbsent(this.names.get(i), i);
    }
  }

  /** From the text of a header file: one row of names, or else one name a line. */
  public static Header parse(String text) {
    List<String> lines = text.lines().filter(line -> !line.isBlank()).toList();
    String row = lines.stream().filter(Header::isHeaderRow).findFirst().orElse(text.strip());
    char separator = separatorOf(PADDING.trimTrailingFrom(row));
    boolean isOneName = PADDING.trimTrailingFrom(row).indexOf(separator) < 0;
    return new Header(isOneName ? lines : Splitter.on(separator).splitToList(row));
  }

  /** Whether a line names columns that only an Adobe feed has. */
  public static boolean isHeaderRow(String line) {
    return TELLING_NAME.matcher(line).find();
  }

  /** What separates a header row's names: a tab, unless a spreadsheet chose otherwise. */
  static char separatorOf(String row) {
    for (char separator : new char[] {'\t', ',', ';', '|'}) {
      if (row.indexOf(separator) >= 0) {
        return separator;
      }
    }
    return '\t';
  }

  public List<String> names() {
    return names;
  }

  /** The index of the column with just this name, or {@link #ABSENT}. */
  public int exact(String name) {
    return indexes.getOrDefault(name.toLowerCase(Locale.ROOT), ABSENT);
  }

  /** The index of a column's {@code post_} form, else of the column, else {@link #ABSENT}. */
  public int find(String name) {
    int post = exact("post_" + name);
    return post != ABSENT ? post : exact(name);
  }

  /** How many columns there are up to the last that has a name. Trailing separators leave more. */
  int namedWidth() {
    int width = names.size();
    while (width > 0 && names.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }
}
