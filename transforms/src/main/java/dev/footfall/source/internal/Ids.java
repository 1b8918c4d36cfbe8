package dev.footfall.source.internal;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells ids from text that would merge strangers: placeholders, and ids that lost their digits. */
public record Ids(Notes notes) {
  private static final Words PLACEHOLDERS =
      new Words(
          "undefined,null,none,nil,nan,n/a,(not set),[object Object],00000000-0000-0000-0000-000000000000");
  private static final Words NOT_SIGNED_IN = new Words("0,-1,anonymous,guest,unknown,true,false");
  private static final Pattern ROUNDED = Pattern.compile("\\d(?:[.,]\\d+[eE]\\+?|[eE]\\+)\\d\\d");

  /**
   * The id; null for a placeholder, which is counted.
   *
   * @param field the event's name for it, such as {@code order_id}
   * @throws BadRowException if a spreadsheet has rounded it
   */
  public @Nullable String read(String field, @Nullable String text) {
    if (PLACEHOLDERS.has(text)) {
      notes.placeholder(field);
      return null;
    }
    checkDigits(field, text);
    return text;
  }

  /** As {@link #read}, for a user id, which has more placeholders. */
  public @Nullable String user(@Nullable String text) {
    if (NOT_SIGNED_IN.has(text)) {
      notes.placeholder("user_id");
      return null;
    }
    return read("user_id", text);
  }

  /** Throws {@link BadRowException} for an id that a spreadsheet has rounded. */
  public static void checkDigits(String column, @Nullable String id) {
    if (id != null && isRounded(id)) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER,
          column,
          id,
          "an id with all its digits: a spreadsheet has rounded it, so export that column as text");
    }
  }

  /** Whether an id is written as {@code 1.23457E+18} is. */
  public static boolean isRounded(String id) {
    return id.length() >= "1E+10".length()
        && (id.charAt(1) == '.' || id.charAt(1) == ',' || id.charAt(2) == '+')
        && ROUNDED.matcher(id).matches();
  }
}
