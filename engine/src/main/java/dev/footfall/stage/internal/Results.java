package dev.footfall.stage.internal;

import static com.google.common.base.Preconditions.checkState;

import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.StoredEvents;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Outlet;
import dev.footfall.table.TableDefinition;
import dev.footfall.table.internal.HiddenTables;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.TableWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes what a stage's rules find to the tables, the sums and the next stage. */
public final class Results implements Emitter {
  private final FoldKey stage;
  private final Summarizer summarizer;
  private final TableWriter tables;
  private final StageWriter next;
  private final Summarizer.Sums settledSums;
  private final Summarizer.Sums openSums;

  /** Whether the fold is past the horizon, so that the next run will work this out again. */
  boolean open;

  /** While a fold is only asked what it would emit, the days that this would add to. */
  @Nullable List<Integer> foreseenDays;

  long duplicates;
  long emitted;

  Results(FoldKey stage, Summarizer summarizer, TableWriter tables, StageWriter next) {
    this.stage = stage;
    this.summarizer = summarizer;
    this.tables = tables;
    this.next = next;
    this.settledSums = summarizer.newSums();
    this.openSums = summarizer.newSums();
  }

  public Summarizer.Sums settledSums() {
    return settledSums;
  }

  public Summarizer.Sums openSums() {
    return openSums;
  }

  /** How many were found that earlier runs had not counted. */
  public long duplicates() {
    return duplicates;
  }

  @Override
  public void pass(Event event) {
    if (stage == FoldKey.VISITOR) {
      (open ? openSums : settledSums).add(event);
      tables.write(TableDefinition.EVENTS, event, open);
    } else if (stage == FoldKey.ORDER) {
      next.add(FoldKey.VISITOR, event.visitor(), event, open);
    }
  }

  @Override
  public <T> void emit(Outlet<T> outlet, T value) {
    emitted++;
    List<Integer> days = foreseenDays;
    if (days != null) {
      summarizer.dayOf(value).stream().filter(day -> !days.contains(day)).forEach(days::add);
    } else if (is(outlet, FoldKey.TO_PERSON)) {
      Event event = (Event) value;
      Visitor person = FoldKey.PERSON.of(event);
      checkState(
          stage == FoldKey.VISITOR && person != null,
          "only a rule by visitor may emit to TO_PERSON, and only events with a user id");
      next.add(FoldKey.PERSON, person, event, open);
    } else {
      if (is(outlet, Deduplicate.DUPLICATES)) {
        noteDuplicate((Event) value);
      }
      (open ? openSums : settledSums).addResult(value);
      tables.write(outlet, value, open);
    }
  }

  private void noteDuplicate(Event copy) {
    duplicates++;
    if (!StoredEvents.isMadeByRule(copy)) {
      tables.write(HiddenTables.ASIDE, SetAside.byRule(copy, null), open);
    }
  }

  private static boolean is(Outlet<?> outlet, Outlet<?> other) {
    return outlet.name().equals(other.name());
  }
}
