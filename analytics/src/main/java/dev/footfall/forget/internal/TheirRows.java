package dev.footfall.forget.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.event.EventKind;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which of one day's rows of the built-in tables are to be erased. */
final class TheirRows {
  private static final ImmutableList<String> VISITOR_COLUMN = ImmutableList.of("visitor_id");

  /** What {@link #hasAdded} reads. */
  static final ImmutableList<String> ADDED_COLUMNS = ImmutableList.of("visitor_id", "user_id");

  /** What {@link #hasExported} reads. */
  static final ImmutableList<String> EXPORTED_COLUMNS =
      ImmutableList.of("visitor_id", "person_id", "visitor_ids");

  private final Forgotten forgotten;
  private final boolean erasesUsers;

  /** The conversion events that carry a user, but whose visitor stays or is missing. */
  private final Set<Moment> signed = new HashSet<>();

  private final Set<String> conversionIds = new HashSet<>();

  private record Moment(
      String account, @Nullable String visitorId, @Nullable String orderId, long time) {
    static Moment of(StoredRow row) {
      return new Moment(
          row.text("account"),
          row.nullableText("visitor_id"),
          row.nullableText("order_id"),
          row.integer("event_time"));
    }
  }

  TheirRows(Forgotten forgotten, boolean erasesUsers) {
    this.forgotten = forgotten;
    this.erasesUsers = erasesUsers;
  }

  /** If not, {@code visitor_id} says all. */
  boolean erasesUsers() {
    return erasesUsers;
  }

  /** What {@link #has} reads. */
  List<String> columns() {
    return erasesUsers ? StoredRow.ID_COLUMNS : VISITOR_COLUMN;
  }

  /** Is shown each event first, since a refund's conversion does not say who signed it. */
  void noteEvent(StoredRow event) {
    if (forgotten.hasUser(event.nullableText("user_id"))
        && event.text("kind").equals(EventKind.CONVERSION.label())
        && !forgotten.hasVisitor(event.nullableText("visitor_id"))) {
      signed.add(Moment.of(event));
    }
  }

  /** Is shown each erased conversion or credit before the items, which name no user. */
  void noteConversion(StoredRow row) {
    conversionIds.add(row.text("conversion_id"));
  }

  /** Whether a visitor who stays loses a row. */
  boolean takesFromOthers() {
    return signed.stream().anyMatch(moment -> moment.visitorId() != null);
  }

  boolean has(StoredRow row) {
    String visitor = row.laterText("visitor_id");
    if (forgotten.hasVisitor(visitor)) {
      return true;
    } else if (!erasesUsers) {
      return false;
    }
    String owner = row.owner();
    if (forgotten.hasUser(owner)
        || forgotten.hasUser(row.laterText("user_id"))
        || conversionIds.contains(row.laterText("conversion_id"))) {
      return true;
    } else if (!signed.isEmpty() && row.has("is_refund") && signed.contains(Moment.of(row))) {
      return true;
    }
    return visitor == null
        && owner == null
        && forgotten.hasOrder(row.text("account"), row.laterText("order_id"));
  }

  /** For a row of an extension's table. */
  boolean hasAdded(StoredRow row) {
    return forgotten.hasVisitor(row.laterText("visitor_id"))
        || forgotten.hasUser(row.laterText("user_id"));
  }

  /** For a row that {@code visitors} wrote. A person's goes if any of its devices does. */
  boolean hasExported(StoredRow row) {
    if (!row.has("person_id")) {
      return forgotten.hasVisitor(row.nullableText("visitor_id"));
    }
    String person = row.text("person_id");
    List<String> devices = List.of(Json.read(row.text("visitor_ids"), String[].class));
    return devices.stream().anyMatch(forgotten::hasVisitor)
        || (forgotten.hasUser(person) && !devices.equals(List.of(person)));
  }
}
