package dev.footfall.schema.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.spend.internal.KeptSpend;
import dev.footfall.spend.internal.Spend;
import dev.footfall.spend.internal.SpendChange;
import dev.footfall.spend.internal.UnmetSpend;
import dev.footfall.stage.internal.DayCloser;
import dev.footfall.stage.internal.RecordSource;
import dev.footfall.storage.internal.MemoryUse;
import dev.footfall.table.internal.StagedFile;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.AccountTotals;
import dev.footfall.totals.internal.DayTotals;
import dev.footfall.totals.internal.SummedDay;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * Adds up the buckets' totals and the spend, and writes the tables of days. A backfill's campaigns
 * and products may not fit in memory, so the parts are sorted and added a day at a time.
 */
public final class DayTables implements DayCloser {
  private final SpendChange spendChange;
  private final boolean writesChannels;
  private Map<String, AccountTotals> accounts = Map.of();

  DayTables(SpendChange spendChange, boolean writesChannels) {
    this.spendChange = spendChange;
    this.writesChannels = writesChannels;
  }

  @Override
  public boolean hasNewInput() {
    return !spendChange.isEmpty();
  }

  @Override
  public Optional<LocalDate> changedDaySettledIn(Checkpoint state) {
    return spendChange.settledIn(state).map(day -> LocalDate.ofEpochDay(day.day()));
  }

  @Override
  public Map<String, String> currencies() {
    return spendChange.currencies();
  }

  /** Once days are closed, each account's figures over the whole folder, open rows included. */
  public Map<String, AccountTotals> accounts() {
    return accounts;
  }

  @Override
  public Closed close(Closing closing, TableWriter tables, RecordWriter kept) throws IOException {
    return MemoryUse.get("adding up the days' totals", () -> addUp(closing, tables, kept));
  }

  private Closed addUp(Closing closing, TableWriter tables, RecordWriter kept) throws IOException {
    KeptSpend spend = spendChange.result(closing.accounts());
    Days days = new Days(closing, spendChange.figuresOf(spend), tables, kept);
    Totals sums = Totals.forMerging();
    Map<String, Map<String, BigDecimal>> figuresBefore;
    try (ExternalSorter parts = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      Totals openSums = Totals.forMerging();
      sortOut(closing.earlier(), /* open= */ false, parts, sums);
      figuresBefore = figuresOf(sums);
      sortOut(closing.settled(), /* open= */ false, parts, sums);
      sortOut(closing.open(), /* open= */ true, parts, openSums);
      sums.write(kept, day -> true);
      sums.merge(openSums);
      days.writeAll(parts.sorted());
    }
    accounts = new TreeMap<>(sums.accounts());
    List<String> warnings = new ArrayList<>(FigureWarnings.of(figuresBefore, figuresOf(sums)));
    StagedFile file = null;
    if (closing.endsRun() && !spend.isEmpty()) {
      file = new StagedFile(closing.staging().newPath(), closing.staging().statePath("spend"), 0);
      spend.write(closing.staging().resolve(file.from()));
      Set<String> known = new HashSet<>(accounts.keySet());
      closing
          .accounts()
          .forEach(
              (name, account) -> {
                if (account.horizon() != null || account.lastDay() != null) {
                  known.add(name);
                }
              });
      warnings.addAll(spendChange.accountsWithoutEvents(spend, known));
    }
    if (writesChannels) {
      days.unmetSpend.warning().ifPresent(warnings::add);
    }
    return new Closed(days.open, file, figuresOf(sums), warnings);
  }

  private static Map<String, Map<String, BigDecimal>> figuresOf(Totals sums) {
    Map<String, Map<String, BigDecimal>> figures = new TreeMap<>();
    sums.accounts().forEach((name, totals) -> figures.put(name, new TreeMap<>(totals.figures())));
    figures.values().removeIf(Map::isEmpty);
    return figures;
  }

  /** Gives some sources' days to the sorter, and adds up their accounts. */
  private static void sortOut(
      List<RecordSource> sources, boolean open, ExternalSorter days, Totals sums)
      throws IOException {
    Encoder part = new Encoder();
    for (RecordSource source : sources) {
      source.forEach(
          record -> {
            Totals.AccountDay day = Totals.dayOf(record.decoder());
            if (day == null) {
              sums.merge(record.decoder());
            } else {
              part.clear();
              part.writeFixedLong(day.day() ^ Long.MIN_VALUE);
              part.writeString(day.account());
              part.writeBoolean(open);
              part.writeRaw(record.array(), record.offset(), record.length());
              days.add(part);
            }
          });
    }
  }

  /** One pass over the days. */
  private static final class Days {
    final Set<Integer> open = new TreeSet<>();
    final UnmetSpend unmetSpend;
    private final Closing closing;
    private final Spend spend;
    private final TableWriter tables;
    private final RecordWriter kept;
    private final Set<Totals.AccountDay> unwrittenSpend;

    Days(Closing closing, Spend spend, TableWriter tables, RecordWriter kept) {
      this.closing = closing;
      this.spend = spend;
      this.tables = tables;
      this.kept = kept;
      this.unmetSpend = new UnmetSpend(spend);
      this.unwrittenSpend = new HashSet<>(spend.days().keySet());
      unwrittenSpend.removeIf(day -> closing.before().isOver(day.account(), day.day()));
    }

    void writeAll(RecordCursor parts) throws IOException {
      for (boolean more = parts.next(); more; ) {
        Totals.AccountDay day = dayOf(parts.decoder());
        Totals settled = Totals.forMerging();
        Totals provisional = Totals.forMerging();
        do {
          Decoder part = parts.decoder();
          if (!dayOf(part).equals(day)) {
            break;
          }
          (part.readBoolean() ? provisional : settled).merge(part);
          more = parts.next();
        } while (more);
        boolean isOpen =
            !provisional.days().isEmpty() || !isOver(day) || closing.isHeld().test(day.day());
        if (isOpen) {
          open.add(day.day());
          settled.write(kept, same -> true);
        }
        settled.merge(provisional);
        write(day, settled.day(day), isOpen);
      }
      for (Totals.AccountDay day : List.copyOf(unwrittenSpend)) {
        write(day, Totals.forMerging().day(day), !isOver(day));
      }
    }

    private boolean isOver(Totals.AccountDay day) {
      return closing.after().isOver(day.account(), day.day());
    }

    private static Totals.AccountDay dayOf(Decoder part) {
      int day = (int) (part.readFixedLong() ^ Long.MIN_VALUE);
      return new Totals.AccountDay(part.readString(), day);
    }

    private void write(Totals.AccountDay day, DayTotals totals, boolean isOpen) {
      unwrittenSpend.remove(day);
      if (!isOpen || closing.endsRun()) {
        unmetSpend.see(day, totals);
        totals.addSpend(spend.on(day));
        tables.write(SummedDay.OUTLET, new SummedDay(day.account(), day.day(), totals), isOpen);
      }
    }
  }
}
