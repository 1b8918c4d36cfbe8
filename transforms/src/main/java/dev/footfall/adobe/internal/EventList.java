package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.internal.Decimals;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Extras;
import dev.footfall.source.internal.RejectReason;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One hit's events. It is filled again for each row. */
final class EventList {
  private static final int MOST_ID_DIGITS = 6;
  private static final Pattern ID = Pattern.compile("\\d{1," + MOST_ID_DIGITS + "}");
  private static final Pattern ONE_LONG_NUMBER = Pattern.compile("\\d{7,}|[\\d.,]+[eE]\\+?\\d+");

  private final int column;
  private final Consumer<String> warn;
  private final IntArrayList ids = new IntArrayList();

  /** Beside the ids; empty when no event has a value. */
  private final List<@Nullable BigDecimal> values = new ArrayList<>();

  private boolean isLost;

  EventList(int column, Consumer<String> warn) {
    this.column = column;
    this.warn = warn;
  }

  boolean isInFeed() {
    return column != Header.ABSENT;
  }

  void read(HitRow row) {
    ids.clear();
    values.clear();
    isLost = false;
    if (!row.isEmpty(column) && !readPlainIds(row)) {
      ids.clear();
      readAnyForm(requireNonNullElse(row.text(column), ""));
    }
  }

  /** Whether a spreadsheet has made one number of the list. */
  boolean isLost() {
    return isLost;
  }

  boolean has(int id) {
    return ids.contains(id);
  }

  /** The sum over an event's appearances of its value, or else of the given amount. */
  @Nullable BigDecimal total(int id, Supplier<BigDecimal> unvalued) {
    BigDecimal total = null;
    for (int i = 0; i < ids.size(); i++) {
      if (ids.getInt(i) == id) {
        BigDecimal value = values.isEmpty() ? null : values.get(i);
        total = Decimals.plus(value == null ? unvalued.get() : value, total);
      }
    }
    return total;
  }

  /** The usual list, of ids and commas only, needs no text. */
  private boolean readPlainIds(HitRow row) {
    int id = 0;
    int digits = 0;
    for (int at = row.startOf(column); at < row.ends[column]; at++) {
      byte next = row.byteAt(at);
      if (next == ',' && digits > 0) {
        ids.add(id);
        id = 0;
        digits = 0;
      } else if (next >= '0' && next <= '9' && ++digits <= MOST_ID_DIGITS) {
        id = id * 10 + next - '0';
      } else {
        return false;
      }
    }
    if (digits > 0) {
      ids.add(id);
    }
    return true;
  }

  private void readAnyForm(String list) {
    if (ONE_LONG_NUMBER.matcher(list).matches()) {
      isLost = true;
      warn.accept(
          "Some event lists are one long number, as a spreadsheet leaves them. Those hits count,"
              + " without their events; use the feed as Adobe delivered it to have them.");
      return;
    }
    for (String entry : Carets.split(list, ',')) {
      if (!entry.isBlank()) {
        readEntry(entry, list);
      }
    }
  }

  private void readEntry(String entry, String list) {
    int equals = entry.indexOf('=');
    String id = withoutSerial(equals < 0 ? entry : entry.substring(0, equals));
    String number = equals < 0 ? "" : withoutSerial(entry.substring(equals + 1));
    BigDecimal value = Extras.isNoAmount(number) ? null : Decimals.parse(number);
    if (!ID.matcher(id).matches() || (value == null && !Extras.isNoAmount(number))) {
      throw BadRowException.of(RejectReason.BAD_NUMBER, "event_list", list, "a list of event ids");
    }
    ids.add(Integer.parseInt(id));
    values.add(value);
  }

  private static String withoutSerial(String part) {
    int colon = part.indexOf(':');
    return (colon < 0 ? part : part.substring(0, colon)).strip();
  }
}
