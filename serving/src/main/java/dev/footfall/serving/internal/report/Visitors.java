package dev.footfall.serving.internal.report;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.serving.internal.files.Row;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/** An account's sessions by who had them: new or returning, on what device, in which country. */
final class Visitors {
  static final List<String> SESSION_COLUMNS =
      List.of("visitor_id", "start_time", "orders", "revenue", "person_id?", "device?", "country?");

  final DayTable newness = table();
  final DayTable devices = table();
  final DayTable countries = table();

  /** The hashes of the visitors and people who have had a session. */
  private LongSet seen = new LongOpenHashSet();

  private final List<Session> today = new ArrayList<>();

  private record Session(double start, long visitor, long person, double orders, double revenue) {}

  private static DayTable table() {
    return new DayTable("sessions", "orders", "revenue");
  }

  /** Days must come in order. */
  void addSession(int day, Row row) {
    double orders = row.count("orders");
    double revenue = row.money("revenue");
    // A file from before a column existed says nothing, which differs from a value that is not set.
    if (row.has("device")) {
      devices.add(day, AccountFigures.nameIn(row, "device"), "sessions", 1, orders, revenue);
    }
    if (row.has("country")) {
      countries.add(day, AccountFigures.nameIn(row, "country"), "sessions", 1, orders, revenue);
    }
    String visitor = Objects.toString(row.text("visitor_id"), "");
    String person = Objects.toString(row.text("person_id"), visitor);
    today.add(new Session(row.count("start_time"), hash(visitor), hash(person), orders, revenue));
  }

  /** A session is new if neither its device nor its person had one before. */
  void endDay(int day) {
    today.sort(Comparator.comparingDouble(Session::start).thenComparingLong(Session::visitor));
    for (Session session : today) {
      boolean isNew = !seen.contains(session.visitor()) && !seen.contains(session.person());
      seen.add(session.visitor());
      seen.add(session.person());
      newness.add(
          day, isNew ? "New" : "Returning", "sessions", 1, session.orders(), session.revenue());
    }
    today.clear();
    List.of(newness, devices, countries).forEach(DayTable::closeDays);
  }

  /** Frees what only further days would need. */
  void end() {
    seen = new LongOpenHashSet();
  }

  private static long hash(String id) {
    return Hashes.of(id);
  }
}
