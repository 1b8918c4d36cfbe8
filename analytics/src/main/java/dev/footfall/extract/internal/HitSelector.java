package dev.footfall.extract.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.adobe.internal.ColumnPicker;
import dev.footfall.adobe.internal.Header;
import dev.footfall.adobe.internal.HitParser;
import dev.footfall.adobe.internal.HitRow;
import dev.footfall.event.Event;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Picks the selected values from each hit that {@code analyze} would read. */
final class HitSelector implements RowSink {
  private final Extraction extraction;
  private final String source;
  private final Tally tally;
  private final SideFile rejects;
  private final FeedFile.Handler handler;
  private final HitParser parser;
  private final List<Selected> selected = new ArrayList<>();
  private @Nullable HitRow current;

  private interface Selected {
    @Nullable String of(HitRow row, Event event);
  }

  private record Reject(String source, long line, String reason, String detail, String raw) {}

  HitSelector(
      ColumnPicker columns,
      Extraction extraction,
      Tally tally,
      SideFile rejects,
      FeedFile.Handler handler) {
    this.extraction = extraction;
    this.source = columns.feed().source();
    this.tally = tally;
    this.rejects = rejects;
    this.handler = handler;
    List<String> names = extraction.hitColumns();
    for (int i = 0; i < names.size(); i++) {
      selected.add(find(columns, names.get(i), i >= extraction.select().size()));
    }
    this.parser = new HitParser(columns, extraction.source(), this);
  }

  void select(HitRow row) {
    current = row;
    parser.parse(row);
  }

  @Override
  public void event(Event event, RawRow row) {
    keep(event, false);
  }

  @Override
  public void exclude(String reason) {
    HitRow row = requireNonNull(current);
    if (!extraction.raw()) {
      tally.count(Tally.Count.READ);
      tally.count(Tally.Count.EXCLUDED);
      return;
    }
    Event event;
    try {
      event = parser.toEvent(row);
    } catch (BadRowException e) {
      reject(row, e.reason(), e.detail());
      return;
    }
    keep(event, true);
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
    tally.warn(message);
  }

  private void keep(Event event, boolean excluded) {
    if (!extraction.sampler().keeps(event.visitor().key())) {
      tally.count(Tally.Count.READ);
      tally.count(Tally.Count.SAMPLED_OUT);
      return;
    }
    List<@Nullable String> values = new ArrayList<>(selected.size());
    for (Selected column : selected) {
      values.add(column.of(requireNonNull(current), event));
    }
    HitRow row = requireNonNull(current);
    try {
      row.checkText();
    } catch (BadRowException e) {
      reject(row, e.reason(), e.detail());
      return;
    }
    tally.count(Tally.Count.READ);
    try {
      handler.accept(values, event, excluded);
    } catch (IOException e) {
      // The feed's reader would take a checked exception for damage in the feed.
      throw new UncheckedIOException(e);
    }
  }

  private Selected find(ColumnPicker columns, String name, boolean isKey) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "account" -> (row, event) -> event.account();
      case "visitor_id" -> (row, event) -> event.visitorId();
      case "event_id" -> (row, event) -> event.eventId();
      case Extraction.SESSION_ID -> (row, event) -> null;
      default -> ofFeed(columns, name, isKey);
    };
  }

  private Selected ofFeed(ColumnPicker columns, String name, boolean isKey) {
    int exact = columns.exact(name);
    int column = exact != Header.ABSENT ? exact : columns.named(name, isKey ? "--on" : "--select");
    UnaryOperator<String> decoder =
        extraction.lookups() && !isKey
            ? columns.feed().lookups().decoder(columns.nameOf(column), tally::warn)
            : UnaryOperator.identity();
    return (row, event) -> {
      String text = row.text(column);
      return text == null ? null : decoder.apply(text);
    };
  }
}
