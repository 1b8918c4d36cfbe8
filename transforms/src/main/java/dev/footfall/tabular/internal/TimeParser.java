package dev.footfall.tabular.internal;

import dev.footfall.event.internal.Micros;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RejectReason;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Reads one file's times, by {@code --timeFormat} or else in any spelling that has one reading. */
public final class TimeParser {
  private final ZoneId zone;

  private final @Nullable String format;
  private final @Nullable NumericTimes unit;
  private final @Nullable TimePattern pattern;
  private final WrittenTimes written = new WrittenTimes();

  /** Checks the format at once. {@code zone} is that of times that name none. */
  public TimeParser(@Nullable String format, ZoneId zone) {
    this.zone = zone;

    this.format = format;
    this.unit = format == null ? null : NumericTimes.named(format);
    this.pattern = format == null || unit != null ? null : new TimePattern(format);
  }

  /** Notes whether a date shows the day or the month to come first, before any is parsed. */
  public void learn(String text) {
    written.learn(text);
  }

  /** Microseconds from the epoch, of a text, a number or one of Parquet's dates and timestamps. */
  public long parse(String column, @Nullable Object value) {
    // To ask for an interface that an object lacks is slow, so text is told first.
    TemporalAccessor typed =
        (!(value instanceof String) && value instanceof TemporalAccessor given) ? given : null;
    String text = typed == null ? Values.stripped(value) : null;
    try {
      TemporalAccessor time = typed == null ? read(text) : typed;
      if (time != null) {
        long micros = Micros.of(toInstant(time));
        if (micros >= Micros.EARLIEST + Micros.DAY && micros <= Micros.LATEST - Micros.DAY) {
          return micros;
        }
      }
    } catch (AmbiguousTimeException e) {
      throw BadRowException.of(
          RejectReason.BAD_TIME, column, text, "a time with one reading: " + e.getMessage());
    } catch (DateTimeException | ArithmeticException impossible) {
      throw notATime(column, value);
    }
    throw notATime(column, value);
  }

  /** The day that a text names, whatever time and offset follow it. */
  public LocalDate parseDay(String column, @Nullable String text) {
    String day = text != null && IsoTimes.startsWithDate(text) ? text.substring(0, 10) : text;
    return LocalDate.ofInstant(Micros.toInstant(parse(column, day)), zone);
  }

  private @Nullable TemporalAccessor read(@Nullable String text) {
    if (text == null) {
      return null;
    }
    if (pattern != null) {
      return pattern.parse(text);
    }
    if (unit != null) {
      return unit.parse(text);
    }
    TemporalAccessor time = IsoTimes.parse(text);
    if (time == null) {
      time = NumericTimes.parseBySize(text);
    }
    return time != null ? time : written.parse(text);
  }

  private Instant toInstant(TemporalAccessor time) {
    if (time instanceof Instant instant) {
      return instant;
    }
    if (time instanceof LocalDateTime local) {
      return local.atZone(zone).toInstant();
    }
    if (time instanceof LocalDate day) {
      return day.atStartOfDay(zone).toInstant();
    }
    return time instanceof OffsetDateTime offset ? offset.toInstant() : Instant.from(time);
  }

  private BadRowException notATime(String column, @Nullable Object value) {
    String text = Values.stripped(value);
    String expected;
    if (text == null) {
      expected = "a time";
    } else if (format == null) {
      expected = "an ISO 8601 or epoch time; --timeFormat reads other spellings";
    } else {
      expected = "a time in --timeFormat=" + format;
    }
    return BadRowException.of(RejectReason.BAD_TIME, column, text, expected);
  }
}
