package dev.footfall.extract.internal;

import dev.footfall.event.Event;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Evidence;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Picks the selected values from each row that {@code analyze} would read, and counts the rest. */
final class RowSelector implements RowSink {
  private final Extraction extraction;
  private final String source;
  private final Tally tally;
  private final @Nullable Evidence evidence;
  private final SideFile rejects;
  private final FeedFile.Handler handler;
  private final List<Column> selected = new ArrayList<>();

  /** Gives a value of the current row. It may throw {@link BadRowException}. */
  interface Column {
    @Nullable String of(Event event);
  }

  /** Finds a column of the source, which is selected or else is the key of a join. */
  interface SourceColumns {
    Column find(String name, boolean isKey);
  }

  private record Reject(String source, long line, String reason, String detail, String raw) {}

  RowSelector(
      FeedFile feed,
      SourceColumns columns,
      Tally tally,
      SideFile rejects,
      FeedFile.Handler handler) {
    this.extraction = feed.extraction();
    this.source = feed.file().path();
    this.tally = tally;
    this.evidence = feed.part() == null ? null : tally.evidenceOf(source);
    this.rejects = rejects;
    this.handler = handler;
    List<String> names = extraction.hitColumns();
    for (int i = 0; i < names.size(); i++) {
      Column id = footfallsId(names.get(i));
      selected.add(id != null ? id : columns.find(names.get(i), i >= extraction.select().size()));
    }
  }

  /** Null for a name that is the source's. A session's id is filled in later. */
  static @Nullable Column footfallsId(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "account" -> Event::account;
      case "visitor_id" -> Event::visitorId;
      case "event_id" -> Event::eventId;
      case Extraction.SESSION_ID -> event -> null;
      default -> null;
    };
  }

  @Override
  public @Nullable Evidence evidence() {
    return evidence;
  }

  @Override
  public void event(Event event, RawRow row) {
    keep(event, row, /* excluded= */ false);
  }

  @Override
  public void exclude(String reason) {
    tally.count(Tally.Count.READ);
    tally.count(Tally.Count.EXCLUDED);
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    tally.count(Tally.Count.READ);
    tally.reject("line " + row.line() + " of " + source + ": " + detail);
    try {
      rejects.add(new Reject(source, row.line(), reason.label(), detail, row.text()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void warn(String message) {
    tally.warn(Extraction.inOwnWords(message));
  }

  void keep(Event event, RawRow row, boolean excluded) {
    if (!extraction.sampler().keeps(event.visitor().key())) {
      tally.count(Tally.Count.READ);
      tally.count(Tally.Count.SAMPLED_OUT);
      return;
    }
    List<@Nullable String> values = new ArrayList<>(selected.size());
    try {
      for (Column column : selected) {
        values.add(column.of(event));
      }
    } catch (BadRowException e) {
      reject(row, e.reason(), e.detail());
      return;
    }
    tally.count(Tally.Count.READ);
    try {
      handler.accept(values, event, excluded);
    } catch (IOException e) {
      // The reader would take a checked exception for damage in its file.
      throw new UncheckedIOException(e);
    }
  }
}
