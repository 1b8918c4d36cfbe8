package dev.footfall.analysis.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.footfall.attribution.Conversion;
import dev.footfall.attribution.Credit;
import dev.footfall.attribution.Touch;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Outlet;
import dev.footfall.parquet.internal.Cells;
import dev.footfall.session.Session;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableRows;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.Mark;
import dev.footfall.totals.internal.Totals;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Set;

/** Turns what the rules emit into rows and totals, settled or open. */
public final class ResultSink implements Emitter {
  final Totals settledTotals;
  final Totals openTotals;

  /** Whether the fold is past the horizon, so that the next run will work this out again. */
  boolean open;

  long duplicates;
  long emitted;

  private final Set<Table> tables;
  private final TableWriter writer;

  public ResultSink(AnalysisPlan plan, TableWriter writer) {
    this.tables = EnumSet.copyOf(plan.tables());
    this.writer = writer;
    this.settledTotals = new Totals(tables, plan.sketchSize());
    this.openTotals = new Totals(tables, plan.sketchSize());
  }

  public Totals settledTotals() {
    return settledTotals;
  }

  public Totals openTotals() {
    return openTotals;
  }

  public long duplicates() {
    return duplicates;
  }

  /** Makes all that follows open. */
  public void beginOpenRows() {
    open = true;
  }

  @Override
  public void pass(Event event) {
    totals().add(event);
    if (tables.contains(Table.EVENTS)) {
      TableRows.event(event, writer.row(Table.EVENTS, Micros.day(event.localMicros()), open));
    }
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    emitted++;
    if (value instanceof Mark mark) {
      totals().add(mark);
    } else if (value instanceof Session session) {
      add(session);
    } else if (value instanceof Credit credit) {
      add(credit);
    } else if (value instanceof Touch touch) {
      if (tables.contains(Table.TOUCHES)) {
        TableRows.touch(touch, open, row(Table.TOUCHES, touch.date()));
      }
    } else if (value instanceof Conversion conversion) {
      add(conversion);
    } else {
      checkState(outlet.equals(Deduplicate.DUPLICATES), "no table takes %s", outlet.name());
      duplicates++;
    }
  }

  private void add(Session session) {
    totals().add(session);
    if (tables.contains(Table.SESSIONS)) {
      TableRows.session(session, open, row(Table.SESSIONS, session.localStartTime().toLocalDate()));
    }
  }

  private void add(Credit credit) {
    totals().add(credit);
    if (tables.contains(Table.ATTRIBUTION)) {
      TableRows.credit(credit, open, row(Table.ATTRIBUTION, credit.date()));
    }
  }

  private void add(Conversion conversion) {
    LocalDate date = conversion.localTime().toLocalDate();
    totals().add(conversion);
    if (tables.contains(Table.CONVERSIONS)) {
      TableRows.conversion(conversion, open, row(Table.CONVERSIONS, date));
    }
    if (tables.contains(Table.ITEMS)) {
      conversion
          .items()
          .forEach(item -> TableRows.item(conversion, item, open, row(Table.ITEMS, date)));
    }
  }

  private Cells row(Table table, LocalDate date) {
    return writer.row(table, (int) date.toEpochDay(), open);
  }

  private Totals totals() {
    return open ? openTotals : settledTotals;
  }
}
