package dev.footfall.status.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.footfall.event.internal.Micros;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.schema.internal.Table;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import org.jspecify.annotations.Nullable;

/** Finds the days and the newest event of each account, from as few rows as the tables allow. */
final class AccountDays {
  /** Tables that tell which accounts had events on a day. A stream writes daily last. */
  private static final ImmutableList<Table> OF_DAYS =
      ImmutableList.of(
          Table.DAILY,
          Table.HOURLY,
          Table.EVENTS,
          Table.SESSIONS,
          Table.TOUCHES,
          Table.CONVERSIONS);

  /** Tables that tell when, and their columns, best first. */
  private static final ImmutableMap<Table, String> OF_TIMES =
      ImmutableMap.of(
          Table.EVENTS, "event_time",
          Table.SESSIONS, "end_time",
          Table.TOUCHES, "event_time",
          Table.CONVERSIONS, "event_time");

  private final AnalyzedFolder folder;
  private final long now;
  private final Map<Integer, Map<String, Long>> newestByDay = new HashMap<>();

  AccountDays(AnalyzedFolder folder, Instant now) {
    this.folder = folder;
    this.now = Micros.of(now);
  }

  /** Events that are dated after the clock are wrong, and must not hide a feed that has stopped. */
  Map<String, FolderStatus.Account> find() throws IOException {
    Map<Integer, Collection<InputFile>> sources = new HashMap<>();
    for (Table table : OF_DAYS) {
      byDay(table).asMap().forEach(sources::putIfAbsent);
    }
    Map<String, NavigableSet<Integer>> days = new ConcurrentSkipListMap<>();
    Storage.of(folder.root())
        .forEach(
            sources.keySet().stream().filter(day -> day <= Micros.day(now) + 1).toList(),
            day -> {
              for (String name : scan(sources.getOrDefault(day, List.of()), null).keySet()) {
                days.computeIfAbsent(name, absent -> new ConcurrentSkipListSet<>()).add(day);
              }
            });
    Map<String, FolderStatus.Account> accounts = new TreeMap<>();
    for (Map.Entry<String, NavigableSet<Integer>> account : days.entrySet()) {
      long newest = newestOf(account.getKey(), account.getValue());
      accounts.put(
          account.getKey(),
          new FolderStatus.Account(
              Micros.toInstant(newest).toString(),
              (now - newest) / Micros.SECOND,
              gapsIn(account.getValue())));
    }
    return accounts;
  }

  private long newestOf(String account, NavigableSet<Integer> days) throws IOException {
    for (int day : days.descendingSet()) {
      Long newest = newestOn(day).get(account);
      if (newest != null) {
        return newest;
      }
    }
    // No table has its times.
    return Math.min(now, (days.last() + 1) * Micros.DAY - Micros.SECOND);
  }

  private Map<String, Long> newestOn(int day) throws IOException {
    Map<String, Long> newest = newestByDay.get(day);
    if (newest == null) {
      newest = Map.of();
      for (Map.Entry<Table, String> table : OF_TIMES.entrySet()) {
        if (newest.isEmpty()) {
          newest = scan(byDay(table.getKey()).get(day), table.getValue());
        }
      }
      newestByDay.put(day, newest);
    }
    return newest;
  }

  /** The accounts in some files, each with its newest time in a column, or 0 if none is named. */
  private Map<String, Long> scan(Collection<InputFile> files, @Nullable String column)
      throws IOException {
    Map<String, Long> newest = new HashMap<>();
    for (InputFile file : files) {
      try (ParquetSource rows = new ParquetSource(file.path())) {
        int account = rows.names().indexOf("account");
        int time = column == null ? account : rows.names().indexOf(column);
        rows.select(account, time);
        while (rows.next()) {
          long at = column == null ? 0 : rows.integer(time);
          if (at <= now) {
            newest.merge(requireNonNull(rows.text(account)), at, Math::max);
          }
        }
      }
    }
    return newest;
  }

  private ListMultimap<Integer, InputFile> byDay(Table table) throws IOException {
    return Multimaps.index(folder.filesOf(table), file -> (int) folder.dayOf(file).toEpochDay());
  }

  private static List<FolderStatus.Gap> gapsIn(NavigableSet<Integer> days) {
    List<FolderStatus.Gap> gaps = new ArrayList<>();
    int before = days.first();
    for (int day : days) {
      if (day > before + 1) {
        gaps.add(
            new FolderStatus.Gap(
                LocalDate.ofEpochDay(before + 1L).toString(),
                LocalDate.ofEpochDay(day - 1L).toString()));
      }
      before = day;
    }
    return gaps;
  }
}
