package dev.footfall.table;

import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Rejection;
import dev.footfall.fold.Outlet;
import java.util.List;
import java.util.function.Function;

/**
 * A table of an output folder: the outlet that feeds it, its columns with their values, and how
 * {@code forget} finds a visitor's rows in it. Files go to {@code NAME/date=DAY/}.
 *
 * <pre>{@code
 * TableDefinition.of("searches", CountSearches.SEARCHES)
 *     .onDay(Search::date)
 *     .account(Search::account)
 *     .visitorId(Search::visitorId)
 *     .text("term", Search::term)
 *     .build();
 * }</pre>
 */
public interface TableDefinition {
  /** Every event that is kept, as the last rule by visitor passes it on. */
  Outlet<Event> EVENTS = new Outlet<>("events", EventCodec.INSTANCE);

  /** Every row that could not be used. */
  Outlet<Rejection> REJECTIONS = new Outlet<>("rejections", Rejection.CODEC);

  /** Begins a table with a row for each result. Its name is of small letters and underscores. */
  static <T> TableBuilder<T> of(String name, Outlet<T> outlet) {
    return new TableBuilder<>(name, outlet.name(), null);
  }

  /** Begins a table with any number of rows for each result. */
  @SuppressWarnings("unchecked") // Only the outlet's own results are given to the function.
  static <T, R> TableBuilder<R> ofEach(
      String name, Outlet<T> outlet, Function<T, ? extends Iterable<R>> rows) {
    return new TableBuilder<>(name, outlet.name(), result -> rows.apply((T) result));
  }

  /** The name of its folder. */
  String name();

  /** Its columns, in order. */
  List<String> columnNames();
}
