package dev.footfall.source.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Decimals;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Applies the flags that name more of a source's columns, for formats whose own are fixed. */
public final class Extras {
  private static final Words NO_AMOUNT = new Words("n/a,#n/a,na,nan,null,none,undefined,\\N");

  private final SourceSettings settings;
  private final Set<String> neverFilled;

  public Extras(SourceSettings settings, Consumer<String> warn) {
    this.settings = settings;
    this.neverFilled = new TreeSet<>(columnsOf(settings));
    if (settings.columns() != null) {
      warn.accept("--columns is for tables, and does nothing to other formats' events.");
    }
  }

  /** The columns that the flags name. */
  public static List<String> columnsOf(SourceSettings settings) {
    return Streams.concat(
            settings.keep().stream(),
            settings.metrics().stream(),
            Stream.ofNullable(settings.campaignFrom()),
            Stream.ofNullable(settings.channelFrom()))
        .toList();
  }

  /** Starts an event in the settings' zone, and in their account if they name one. */
  public Event.Builder start(long time, @Nullable String account) {
    return settings
        .eventAt(time)
        .account(
            requireNonNullElse(
                settings.account(), requireNonNullElse(account, Event.DEFAULT_ACCOUNT)));
  }

  /**
   * Sets the page's address and the touch: from the flags' columns, the source's own or the URL.
   */
  public void setTouch(
      Function<String, @Nullable String> row,
      RowTags own,
      @Nullable String url,
      Event.Builder event) {
    new RowTags(
            settings.campaignFrom() == null ? own.campaign() : value(row, settings.campaignFrom()),
            settings.channelFrom() == null ? own.channel() : value(row, settings.channelFrom()),
            own.source())
        .setOn(event.pageUrl(url), url, settings);
  }

  /** Sets the kept columns and the metrics. */
  public void setKept(Function<String, @Nullable String> row, Event.Builder event) {
    List<@Nullable String> kept = new ArrayList<>();
    List<@Nullable BigDecimal> metrics = new ArrayList<>();
    settings.keep().forEach(column -> kept.add(value(row, column)));
    settings.metrics().forEach(column -> metrics.add(number(column, value(row, column))));
    event.kept(kept).metrics(metrics);
  }

  /** At the end of a file, names the columns that may be mistyped. */
  public void warnOfEmptyColumns(Notes notes) {
    Evidence evidence = notes.evidence();
    if (evidence != null) {
      for (String column : columnsOf(settings)) {
        evidence.requireOfAnyPart("column " + column, !neverFilled.contains(column));
      }
    } else if (!neverFilled.isEmpty()) {
      notes.warn("In some files, no event has a value for " + String.join(", ", neverFilled) + ".");
    }
  }

  /** Whether a text in place of a number says that there is none. */
  public static boolean isNoAmount(@Nullable String text) {
    return text == null || text.isBlank() || NO_AMOUNT.has(text.strip());
  }

  /** A plain number, null if there is none, or a {@link BadRowException}. */
  public static @Nullable BigDecimal number(String column, @Nullable String text) {
    if (text == null || isNoAmount(text)) {
      return null;
    }
    BigDecimal value = Decimals.parse(text);
    if (value == null) {
      throw BadRowException.of(
          RejectReason.BAD_NUMBER, column, text, "a number of at most 12 digits before the point");
    }
    return value;
  }

  private @Nullable String value(Function<String, @Nullable String> row, String column) {
    String value = row.apply(column);
    if (value != null) {
      neverFilled.remove(column);
    }
    return value;
  }
}
