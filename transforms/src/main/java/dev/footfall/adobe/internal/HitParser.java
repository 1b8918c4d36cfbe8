package dev.footfall.adobe.internal;

import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one feed into events, exclusions and rejects. */
public final class HitParser {
  private final int width;
  private final int namedWidth;
  private final boolean padsShortRows;
  private final RowSink sink;
  private final HitIdentity identity;
  private final HitClock clock;
  private final Exclusions exclusions;
  private final EventList events;
  private final HitTouches touches;
  private final HitCommerce commerce;
  private final HitOrigin origin;
  private final int pageName;
  private final int pageUrl;
  private final int referrer;
  private final NumberColumn pageEvent;
  private final List<Kept> kept = new ArrayList<>();

  private record Kept(int column, UnaryOperator<String> decoder) {}

  /** Finds the columns that it needs, and warns the sink of those that the feed lacks. */
  public HitParser(ColumnPicker columns, SourceSettings settings, RowSink sink) {
    List<String> gaps = new ArrayList<>();
    this.width = columns.feed().header().names().size();
    this.namedWidth = columns.feed().header().namedWidth();
    this.padsShortRows = settings.allowDamaged();
    this.sink = sink;
    identity = new HitIdentity(columns, settings, new Ids(sink), gaps);
    clock = new HitClock(columns, settings.timeZone(), gaps, sink::warn);
    exclusions = new Exclusions(columns, gaps);
    events = new EventList(columns.find("event_list"), sink::warn);
    touches = new HitTouches(columns, settings, events, gaps, sink::warn);
    commerce = new HitCommerce(columns, settings, events, new Ids(sink), gaps);
    origin = new HitOrigin(columns);
    pageName = columns.find("pagename");
    pageUrl = columns.find("page_url");
    referrer = columns.find("referrer");
    pageEvent = pageEvent(columns, gaps);
    for (String name : settings.keep()) {
      int column = columns.named(name, "--keep");
      kept.add(
          new Kept(column, columns.feed().lookups().decoder(columns.nameOf(column), sink::warn)));
    }
    if (!gaps.isEmpty()) {
      sink.warn("The feed lacks these columns:\n  - " + String.join("\n  - ", gaps));
    }
  }

  /** Adobe blanks the {@code post_} page columns on link hits. Only without them is this needed. */
  private static NumberColumn pageEvent(ColumnPicker columns, List<String> gaps) {
    Header header = columns.feed().header();
    if (header.exact("post_pagename") != Header.ABSENT
        && header.exact("post_page_url") != Header.ABSENT) {
      return new NumberColumn("page_event", Header.ABSENT);
    }
    NumberColumn pageEvent = NumberColumn.of(columns, "page_event");
    if (!pageEvent.isInFeed()) {
      gaps.add("post_page_event (link hits may count as page views)");
    }
    return pageEvent;
  }

  /** Gives a row to the sink. */
  public void parse(HitRow row) {
    Event event;
    try {
      checkWidth(row);
      String excluded = exclusions.reasonFor(row);
      if (excluded != null) {
        sink.exclude(excluded);
        return;
      }
      event = toEvent(row);
    } catch (BadRowException bad) {
      if (!identity.isHeader(row)) {
        sink.reject(row, bad.reason(), bad.detail());
      }
      return;
    }
    sink.event(event, row);
  }

  private void checkWidth(HitRow row) {
    if (row.isCut) {
      throw new BadRowException(RejectReason.SHORT_ROW, "the file is cut short in this row");
    } else if (row.width() < namedWidth && padsShortRows) {
      sink.warn("Some rows are shorter than the header, and were read as if the rest were empty.");
    } else if (row.width() < namedWidth || row.width() > width) {
      throw new BadRowException(
          row.width() < namedWidth ? RejectReason.SHORT_ROW : RejectReason.LONG_ROW,
          "the row has " + row.width() + " fields and the header " + namedWidth);
    }
  }

  /** The event of a row, whether or not Adobe excludes it; throws {@link BadRowException}. */
  public Event toEvent(HitRow row) {
    Event.Builder event = clock.start(row);
    identity.read(row, event);
    boolean isLink = pageEvent.read(row) > 0;
    String name = isLink ? null : row.text(pageName);
    String url = isLink ? null : row.text(pageUrl);
    boolean hasNoPages = pageName == Header.ABSENT && pageUrl == Header.ABSENT;
    boolean isPageView = name != null || url != null || (hasNoPages && !isLink);
    event
        .kind(isPageView ? EventKind.PAGE_VIEW : EventKind.OTHER)
        .alsoPageView(isPageView)
        .pageName(name)
        .pageUrl(url)
        .referrer(row.text(referrer));
    origin.read(row, event);
    events.read(row);
    touches.read(row, events, url, event);
    commerce.read(row, events, event);
    if (!kept.isEmpty()) {
      event.kept(keptValues(row));
    }
    row.checkText();
    return event.build();
  }

  private List<@Nullable String> keptValues(HitRow row) {
    List<@Nullable String> values = new ArrayList<>(kept.size());
    for (Kept column : kept) {
      String text = row.text(column.column());
      values.add(text == null ? null : column.decoder().apply(text));
    }
    return values;
  }
}
