package dev.footfall.serving.internal.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.footfall.serving.internal.store.ServedTable;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Locale;

/**
 * Where things are in a store's table. A store is made of parts, such as one day's sketches. Each
 * cell names its part, and the generation of the publish that wrote it.
 */
public final class Layout {
  /** Of the whole layout, as the table's descriptor states it. */
  static final int VERSION = 1;

  /** The part that holds visitors' triggers. */
  public static final String TRIGGERS = "triggers";

  /** The characters that a row key can start with, which are each a region at first. */
  public static final String FIRST_CHARACTERS = "0123456789abcdef";

  private static final int KEY_LENGTH = 32;

  private Layout() {}

  /** A column family. Each has rows of its own. */
  public enum Family {
    SKETCHES("s"),
    PRODUCTS("p"),
    TRIGGERS("t");

    private final String label;

    Family(String label) {
      this.label = label;
    }

    public byte[] label() {
      return label.getBytes(UTF_8);
    }

    /** A hash, so that no account, day or run of ids gathers on one server. */
    public byte[] row(String account, String name) {
      String text = label + ":" + account.getBytes(UTF_8).length + ":" + account + ":" + name;
      return Hashing.sha256()
          .hashString(text, UTF_8)
          .toString()
          .substring(0, KEY_LENGTH)
          .getBytes(UTF_8);
    }
  }

  /** A segment's sketches share a row for each month, where the coprocessor can merge them. */
  public static byte[] sketchRow(String account, String segment, long day) {
    return Family.SKETCHES.row(account, YearMonth.from(LocalDate.ofEpochDay(day)) + ":" + segment);
  }

  /** The part that holds a table, or one day of it. */
  public static String part(ServedTable table, long day) {
    return table.isDaily() ? table.label() + "/" + LocalDate.ofEpochDay(day) : table.label();
  }

  /** Whether a part is of a table. */
  public static boolean isOf(ServedTable table, String part) {
    return part.equals(table.label()) || part.startsWith(table.label() + "/");
  }

  /** The epoch day of a part; 0 if it has none. */
  static long dayOf(String part) {
    int slash = part.indexOf('/');
    return slash < 0 ? 0 : LocalDate.parse(part.substring(slash + 1)).toEpochDay();
  }

  /** Of a part's columns, the latest generation's sorts last. */
  public static byte[] column(String part, long generation) {
    return String.format(Locale.ROOT, "%s@%010d", part, generation).getBytes(UTF_8);
  }
}
