package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads when a hit happened, in UTC and on the report suite's clock. */
final class HitClock {
  private static final long NONE = Long.MIN_VALUE;
  private static final String SHAPE = "0000-00-00 00:00:00";
  private static final Pattern WITH_FRACTION = Pattern.compile("\\d{1,12}\\.\\d{1,9}");
  private static final long SECONDS_A_DAY = 86_400;

  private final ColumnPicker columns;
  private final int[] utcColumns;
  private final int dateTime;
  private final ZoneId zone;
  private final Consumer<String> warn;

  HitClock(ColumnPicker columns, ZoneId zone, List<String> gaps, Consumer<String> warn) {
    this.warn = warn;
    this.columns = columns;
    this.zone = zone;
    this.dateTime = columns.exact("date_time");
    this.utcColumns =
        Stream.of("post_cust_hit_time_gmt", "cust_hit_time_gmt", "hit_time_gmt")
            .mapToInt(columns::exact)
            .filter(column -> column != Header.ABSENT)
            .toArray();
    if (utcColumns.length == 0 && dateTime == Header.ABSENT) {
      throw new UnusableInputException(
          columns.feed().source()
              + " has no column post_cust_hit_time_gmt, hit_time_gmt or date_time. Add one to the feed.");
    } else if (utcColumns.length == 0) {
      gaps.add("post_cust_hit_time_gmt (date_time is read in --timeZone, " + zone + ")");
    } else if (dateTime == Header.ABSENT) {
      gaps.add("date_time (days and hours are in --timeZone, " + zone + ")");
    }
  }

  /** Starts an event at the hit's time. */
  Event.Builder start(HitRow row) {
    long local = plainLocalSeconds(row);
    long micros = utcColumns.length == 0 ? fromLocal(row, local) : utcMicros(row, local);
    long seconds = Math.floorDiv(micros, Micros.SECOND);
    long offset;
    if (local != NONE) {
      offset = local - seconds;
    } else if (row.isEmpty(dateTime)) {
      offset = zone.getRules().getOffset(Instant.ofEpochSecond(seconds)).getTotalSeconds();
    } else {
      offset =
          LocalTimeSpellings.offsetSeconds(requireNonNullElse(row.text(dateTime), ""), seconds)
              .orElseThrow(() -> badTime(row, dateTime, "the hit's local time"));
    }
    return Event.atMicros(micros).localOffsetSeconds(offset);
  }

  /** The first of the time columns that is set: Adobe leaves a 0 in those that are not. */
  private long utcMicros(HitRow row, long local) {
    for (int column : utcColumns) {
      long seconds = row.digits(column);
      if (seconds == HitRow.NOT_DIGITS || seconds > Micros.LATEST / Micros.SECOND) {
        return fractionalMicros(row, column);
      } else if (seconds > 0) {
        return seconds * Micros.SECOND;
      }
    }
    if (local == NONE) {
      throw badTime(row, utcColumns[0], "a time in epoch seconds");
    }
    boolean isTheEpoch = row.digits(utcColumns[0]) == 0 && Math.abs(local) < SECONDS_A_DAY;
    if (isTheEpoch) {
      return 0;
    }
    warn.accept(
        "Some hits have no time in UTC, so their date_time was read in --timeZone, " + zone + ".");
    return fromLocal(row, local);
  }

  private long fractionalMicros(HitRow row, int column) {
    String text = requireNonNullElse(row.text(column), "").strip();
    String number = text.contains(".") ? text : text + ".0";
    if (WITH_FRACTION.matcher(number).matches()) {
      long micros = new BigDecimal(number).movePointRight(6).longValue();
      if (micros <= Micros.LATEST) {
        return micros;
      }
    }
    throw badTime(row, column, "a time in epoch seconds");
  }

  private long fromLocal(HitRow row, long local) {
    if (local == NONE) {
      throw badTime(row, dateTime, "yyyy-MM-dd HH:mm:ss");
    }
    return Micros.of(
        LocalDateTime.ofEpochSecond(local, 0, ZoneOffset.UTC).atZone(zone).toInstant());
  }

  /** {@code date_time} as Adobe writes it, in seconds from 1970 on its own clock. */
  private long plainLocalSeconds(HitRow row) {
    if (row.isEmpty(dateTime) || row.ends[dateTime] - row.startOf(dateTime) != SHAPE.length()) {
      return NONE;
    }
    int at = row.startOf(dateTime);
    long year = row.digits(at, at + 4);
    if (year < 1000 || year > 9998 || row.byteAt(at + 4) != '-' || row.byteAt(at + 13) != ':') {
      return NONE;
    }
    try {
      return LocalDateTime.of(
              (int) year,
              twoDigits(row, at + 5),
              twoDigits(row, at + 8),
              twoDigits(row, at + 11),
              twoDigits(row, at + 14),
              twoDigits(row, at + 17))
          .toEpochSecond(ZoneOffset.UTC);
    } catch (DateTimeException e) {
      return NONE;
    }
  }

  private static int twoDigits(HitRow row, int at) {
    return (int) row.digits(at, at + 2);
  }

  private BadRowException badTime(HitRow row, int column, String expected) {
    return BadRowException.of(
        RejectReason.BAD_TIME, columns.nameOf(column), row.text(column), expected);
  }
}
