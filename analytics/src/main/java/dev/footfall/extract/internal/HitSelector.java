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
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Selects from Adobe's hits, whose ids stay undecoded and whose excluded rows can be kept. */
final class HitSelector implements RowSink {
  private final ColumnPicker columns;
  private final Extraction extraction;
  private final RowSelector rows;
  private final HitParser parser;
  private @Nullable HitRow current;

  HitSelector(
      ColumnPicker columns,
      FeedFile feed,
      Tally tally,
      SideFile rejects,
      FeedFile.Handler handler) {
    this.columns = columns;
    this.extraction = feed.extraction();
    this.rows = new RowSelector(feed, this::find, tally, rejects, handler);
    this.parser = new HitParser(columns, extraction.source(), this);
  }

  void select(HitRow row) {
    current = row;
    parser.parse(row);
  }

  @Override
  public void event(Event event, RawRow row) {
    rows.event(event, row);
  }

  @Override
  public void exclude(String reason) {
    if (!extraction.raw()) {
      rows.exclude(reason);
      return;
    }
    HitRow row = requireNonNull(current);
    try {
      rows.keep(parser.toEvent(row), row, /* excluded= */ true);
    } catch (BadRowException e) {
      reject(row, e.reason(), e.detail());
    }
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    rows.reject(row, reason, detail);
  }

  @Override
  public void warn(String message) {
    rows.warn(message);
  }

  private RowSelector.Column find(String name, boolean isKey) {
    int exact = columns.exact(name);
    int column = exact != Header.ABSENT ? exact : columns.named(name, isKey ? "--on" : "--select");
    UnaryOperator<String> decoder =
        extraction.lookups() && !isKey
            ? columns.feed().lookups().decoder(columns.nameOf(column), this::warn)
            : UnaryOperator.identity();
    return event -> {
      HitRow row = requireNonNull(current);
      String text = row.text(column);
      row.checkText();
      return text == null ? null : decoder.apply(text);
    };
  }
}
