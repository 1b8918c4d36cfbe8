package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.serving.internal.files.Row;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** An account's pages: how often each was seen, and how many sessions began and ended on it. */
final class Pages {
  static final List<String> EVENT_COLUMNS = List.of("is_page_view", "page_name", "page_url");
  static final List<String> SESSION_COLUMNS = List.of("entry_page", "exit_page", "is_bounce");

  final DayTable table = new DayTable("views", "entries", "exits", "bounces");

  void addEvent(int day, Row row) {
    if (row.count("is_page_view") != 0) {
      String name = row.text("page_name");
      table.add(day, nameOf(name == null ? row.text("page_url") : name), "views", 1);
    }
  }

  void addSession(int day, Row row) {
    String entry = nameOf(row.text("entry_page"));
    table.add(day, entry, "entries", 1);
    table.add(day, entry, "bounces", row.count("is_bounce"));
    table.add(day, nameOf(row.text("exit_page")), "exits", 1);
  }

  /** Click ids would make a page of every arrival, so an address loses its query. */
  private static String nameOf(@Nullable String page) {
    return page != null && (page.startsWith("/") || page.contains("://"))
        ? StringUtils.substringBefore(StringUtils.substringBefore(page, '#'), '?')
        : requireNonNullElse(page, JourneyRules.UNNAMED);
  }
}
