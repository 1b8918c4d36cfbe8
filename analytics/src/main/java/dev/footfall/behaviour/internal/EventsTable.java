package dev.footfall.behaviour.internal;

import com.google.common.collect.Lists;
import dev.footfall.condition.internal.Comparison;
import dev.footfall.condition.internal.Condition;
import dev.footfall.event.EventKind;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ColumnValues;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.trail.internal.People;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A folder's {@code events}: the columns that questions may name, and where the data ends. */
public final class EventsTable {
  private static final Set<String> IN_LOWER_CASE = Set.of("source", "channel", "campaign");

  private final AnalyzedFolder folder;
  private final People people;
  private final List<InputFile> files;
  private final List<String> columns = new ArrayList<>();
  private final Set<String> decimals = new HashSet<>();

  /**
   * An account's newest event.
   *
   * @param time in microseconds
   * @param day the local epoch day
   */
  public record End(long time, int day) implements Serializable {}

  /** With the folder's session gap and lookback. It refuses a folder with no such table. */
  public EventsTable(AnalyzedFolder folder, People people) throws IOException {
    this.folder = folder;
    this.people = people;
    this.files = folder.required(Table.EVENTS);
    try (ParquetSource source = new ParquetSource(files.get(files.size() - 1).path())) {
      for (Column column : source.columns()) {
        columns.add(column.name());
        if (column.type() == ColumnType.DECIMAL) {
          decimals.add(column.name());
        }
      }
    }
    columns.add(GroupColumns.DATE);
  }

  public AnalyzedFolder folder() {
    return folder;
  }

  People people() {
    return people;
  }

  /** Whether it has a column of this very name. */
  public boolean has(String column) {
    return columns.contains(column);
  }

  /** The audience, with its column as the table spells it. */
  public Audience checked(Audience audience) {
    String by = audience.by();
    return by == null
        ? audience
        : new Audience(
            audience.accounts(),
            audience.from(),
            audience.to(),
            audience.per(),
            column(by.strip(), "Nothing can be broken down by " + by));
  }

  /** The condition as the table spells things. One that can never be met is refused. */
  public Condition checked(Condition condition) {
    return condition.map(
        comparison -> {
          String name = column(comparison.column(), comparison.place());
          if (name.equals("kind")) {
            Comparison lower = comparison.respelled(name, EventsTable::inLowerCase);
            checkKind(lower);
            return lower;
          } else if (decimals.contains(name) && comparison.parts().size() == 1) {
            return comparison.respelled(name, EventsTable::asNumber);
          }
          boolean isLowered =
              IN_LOWER_CASE.contains(name) && !SourceSettings.of(folder.flags()).keepCase();
          return comparison.respelled(name, isLowered ? EventsTable::inLowerCase : part -> part);
        });
  }

  private String column(String written, String place) {
    return columns.stream()
        .filter(written::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () -> {
              String hint = Spelling.hint(written, columns);
              return new UnusableInputException(
                  "%s: events has no column %s.%s"
                      .formatted(
                          place,
                          written,
                          hint.isEmpty() ? " It has " + String.join(", ", columns) + "." : hint));
            });
  }

  private static void checkKind(Comparison comparison) {
    List<String> kinds = new ArrayList<>();
    Arrays.stream(EventKind.values()).map(EventKind::label).forEach(kinds::add);
    kinds.add(GroupColumns.REFUND);
    if (kinds.stream().allMatch(kind -> comparison.test(kind) == comparison.isNegated())) {
      throw new UnusableInputException(
          "%s: kind is one of %s. The source's own names are in event_name."
              .formatted(comparison.place(), String.join(", ", kinds)));
    }
  }

  private static String inLowerCase(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  private static String asNumber(String text) {
    return text.matches("-?\\d{1,18}\\.\\d{1,18}")
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }

  /** The accounts that have events, in order. */
  public Set<String> accounts() throws IOException {
    Set<String> names = new TreeSet<>();
    for (InputFile file : files) {
      try (GroupColumns group = new GroupColumns(file, folder.dayOf(file), List.of("account"))) {
        while (group.next()) {
          ColumnValues accounts = group.get("account");
          IntStream.range(ColumnValues.NULL + 1, accounts.codes())
              .mapToObj(accounts::textOf)
              .forEach(names::add);
        }
      }
    }
    return names;
  }

  /** The audience's newest event. Days in the future are some wrong clock's, unless all are. */
  public Optional<End> endOf(Audience audience) throws IOException {
    LocalDate tomorrow = LocalDate.now(ZoneOffset.UTC).plusDays(1);
    Optional<End> end =
        endIn(
            files.stream().filter(file -> !folder.dayOf(file).isAfter(tomorrow)).toList(),
            audience);
    return end.isPresent() ? end : endIn(files, audience);
  }

  private Optional<End> endIn(List<InputFile> some, Audience audience) throws IOException {
    End end = null;
    for (InputFile file : Lists.reverse(some)) {
      LocalDate day = folder.dayOf(file);
      if (end != null && day.toEpochDay() < end.day()) {
        break;
      }
      long time = newestIn(file, day, audience);
      if (time > (end == null ? Long.MIN_VALUE : end.time())) {
        end = new End(time, (int) day.toEpochDay());
      }
    }
    return Optional.ofNullable(end);
  }

  private static long newestIn(InputFile file, LocalDate day, Audience audience)
      throws IOException {
    long newest = Long.MIN_VALUE;
    try (GroupColumns group = new GroupColumns(file, day, List.of("account", "event_time"))) {
      while (group.next()) {
        @Nullable String[] wanted = group.accountsOf(audience);
        ColumnValues accounts = group.get("account");
        ColumnValues times = group.get("event_time");
        for (int row = 0; row < group.rows(); row++) {
          if (wanted[accounts.codeAt(row)] != null) {
            newest = Math.max(newest, times.numberAt(row));
          }
        }
      }
    }
    return newest;
  }
}
