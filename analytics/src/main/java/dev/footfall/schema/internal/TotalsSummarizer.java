package dev.footfall.schema.internal;

import dev.footfall.event.Event;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Ledger;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.spend.internal.SpendChange;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.stage.internal.Summarizer;
import dev.footfall.totals.internal.Totals;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.util.EnumSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Adds results up into {@link Totals}, and closes days with their spend.
 *
 * @param spend null if no file is named
 */
public record TotalsSummarizer(
    Set<Table> wanted, SketchSize sketchSize, @Nullable SpendFile spend, boolean keepsCase)
    implements Summarizer {

  @Override
  public Sums newSums() {
    Set<Totals.Detail> details = EnumSet.noneOf(Totals.Detail.class);
    for (Table table : wanted) {
      switch (table) {
        case CAMPAIGNS -> details.add(Totals.Detail.CAMPAIGNS);
        case PRODUCT_STATS -> details.add(Totals.Detail.PRODUCTS);
        case CHANNELS -> details.add(Totals.Detail.CHANNELS);
        case UNIQUES -> details.add(Totals.Detail.SKETCHES);
        default -> {}
      }
    }
    return new TotalSums(new Totals(details, sketchSize));
  }

  @Override
  public OptionalInt dayOf(Object result) {
    return Totals.dayOfResult(result);
  }

  @Override
  public DayTables newCloser(
      String root, Ledger ledger, Horizons settled, boolean isNamed, Consumer<String> warn)
      throws IOException {
    return new DayTables(
        new SpendChange(root, ledger, settled, spend, isNamed, keepsCase, warn),
        wanted.contains(Table.CHANNELS));
  }

  private record TotalSums(Totals totals) implements Sums {
    @Override
    public void add(Event event) {
      totals.add(event);
    }

    @Override
    public void addResult(Object result) {
      totals.addResult(result);
    }

    @Override
    public boolean isEmpty() {
      return totals.accounts().isEmpty() && totals.days().isEmpty();
    }

    @Override
    public Set<Integer> days() {
      return totals.days().keySet().stream()
          .map(Totals.AccountDay::day)
          .collect(Collectors.toSet());
    }

    @Override
    public void write(RecordWriter out) throws IOException {
      totals.write(out, day -> true);
    }
  }
}
