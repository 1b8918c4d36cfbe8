package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column of whole numbers, which the feed may lack. */
record NumberColumn(String name, int index) {
  private static final Pattern PADDED = Pattern.compile("\\s*(\\d{1,18})(?:\\.0+)?\\s*");

  static NumberColumn of(ColumnPicker columns, String name) {
    return new NumberColumn(name, columns.find(name));
  }

  boolean isInFeed() {
    return index != Header.ABSENT;
  }

  /** The number, or {@link HitRow#EMPTY}. */
  long read(HitRow row) {
    long value = readIfNumber(row);
    if (value == HitRow.NOT_DIGITS) {
      throw BadRowException.of(RejectReason.BAD_NUMBER, name, row.text(index), "a whole number");
    }
    return value;
  }

  /** As {@link #read}, but other text gives {@link HitRow#NOT_DIGITS}. */
  long readIfNumber(HitRow row) {
    long value = row.digits(index);
    if (value != HitRow.NOT_DIGITS) {
      return value;
    }
    String text = requireNonNullElse(row.text(index), "");
    Matcher padded = PADDED.matcher(text);
    if (padded.matches()) {
      return Long.parseLong(padded.group(1));
    }
    return text.isBlank() ? HitRow.EMPTY : HitRow.NOT_DIGITS;
  }
}
