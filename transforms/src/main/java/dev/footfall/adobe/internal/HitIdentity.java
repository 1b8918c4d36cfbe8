package dev.footfall.adobe.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import dev.footfall.event.Event;
import dev.footfall.event.VisitPosition;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.SourceSettings;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads whose a hit is, which visit it is in, and what tells it from its copies. */
final class HitIdentity {
  private final ColumnPicker columns;
  private final Ids ids;
  private final int visitorHigh;
  private final int visitorLow;
  private final int user;
  private final int hitHigh;
  private final int hitLow;
  private final NumberColumn visitNumber;
  private final NumberColumn visitStart;
  private final NumberColumn hitNumber;
  private final @Nullable String account;
  private final int suiteName;

  HitIdentity(ColumnPicker columns, SourceSettings settings, Ids ids, List<String> gaps) {
    this.columns = columns;
    this.ids = ids;
    Header header = columns.feed().header();
    // The halves must be of one pair: post_visid_high with visid_low would be nobody.
    boolean post =
        header.exact("post_visid_high") != Header.ABSENT
            || header.exact("post_visid_low") != Header.ABSENT
            || header.exact("visid_high") == Header.ABSENT;
    visitorHigh = required(post ? "post_visid_high" : "visid_high");
    visitorLow = required(post ? "post_visid_low" : "visid_low");
    hitHigh = columns.exact("hitid_high");
    hitLow = columns.exact("hitid_low");
    visitNumber = NumberColumn.of(columns, "visit_num");
    visitStart = NumberColumn.of(columns, "visit_start_time_gmt");
    hitNumber = NumberColumn.of(columns, "visit_page_num");
    user =
        settings.userFrom() == null
            ? Header.ABSENT
            : columns.named(settings.userFrom(), "--userFrom");
    account = settings.account() != null ? settings.account() : columns.feed().suite();
    suiteName = account == null ? columns.exact("username") : Header.ABSENT;
    if (!visitNumber.isInFeed()) {
      gaps.add("visit_num (sessions are split by --sessionGap)");
    }
    if (!hitNumber.isInFeed()) {
      gaps.add("visit_page_num (hits within a second are in no true order)");
    }
    if (hitHigh == Header.ABSENT || hitLow == Header.ABSENT) {
      gaps.add(
          visitNumber.isInFeed() && hitNumber.isInFeed()
              ? "hitid_high/low (repeated hits are told by visit and visit_page_num)"
              : "hitid_high/low (repeated hits are counted)");
    }
  }

  private int required(String name) {
    int column = columns.exact(name);
    if (column == Header.ABSENT) {
      throw new UnusableInputException(
          "%s has no column %s, which says whose a hit is. Add it to the feed, or check the header."
              .formatted(columns.feed().source(), name));
    }
    return column;
  }

  /** Whether the row is the header again, as in files that were joined end to end. */
  boolean isHeader(HitRow row) {
    return columns.nameOf(visitorHigh).equalsIgnoreCase(row.text(visitorHigh));
  }

  void read(HitRow row, Event.Builder event) {
    event.account(
        account != null ? account : requireNonNullElse(row.text(suiteName), Event.DEFAULT_ACCOUNT));
    event.visitorId(
        pair(half(row, visitorHigh, "visitor_id"), half(row, visitorLow, "visitor_id")));

    event.addedUserId(ids.user(row.text(user)));
    long visit = visitNumber.read(row);
    long start = Math.max(visitStart.read(row), 0);
    long hit = hitNumber.read(row);
    String hitId = null;
    if (hitHigh != Header.ABSENT && hitLow != Header.ABSENT) {
      // A rounded hit id merges no hits that have their places in a visit.
      hitId =
          visit != HitRow.EMPTY && hit != HitRow.EMPTY
              ? pair(row.text(hitHigh), row.text(hitLow))
              : pair(half(row, hitHigh, "event_id"), half(row, hitLow, "event_id"));
    }
    if (visit != HitRow.EMPTY) {
      String visitId = visit + ":" + start;
      event
          .sourceSessionId(visitId)
          .visitPosition(new VisitPosition(start, visit, Math.max(hit, 0)));
      hitId = hitId == null && hit != HitRow.EMPTY ? visitId + ":" + hit : hitId;
    }
    event.eventId(hitId);
  }

  private @Nullable String half(HitRow row, int column, String field) {
    String half = row.text(column);
    Ids.checkDigits(columns.nameOf(column), half);
    return ids.read(field, half);
  }

  private static @Nullable String pair(@Nullable String high, @Nullable String low) {
    return high == null && low == null
        ? null
        : Strings.nullToEmpty(high) + ":" + Strings.nullToEmpty(low);
  }
}
