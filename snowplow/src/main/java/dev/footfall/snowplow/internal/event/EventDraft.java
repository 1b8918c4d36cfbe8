package dev.footfall.snowplow.internal.event;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CharMatcher;
import com.google.common.base.Strings;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.footfall.enriched.internal.CellType;
import dev.footfall.enriched.internal.EnrichedColumns;
import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.RawEvent;
import dev.footfall.snowplow.internal.bad.Refusal;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Queries;
import dev.footfall.snowplow.internal.text.Texts;
import dev.footfall.snowplow.internal.text.Uuids;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An event while it is being enriched. */
public final class EventDraft {

  private final RawEvent raw;
  private final @Nullable String[] cells = new String[EnrichedColumns.ALL.size()];
  private final List<Entity> contexts = new ArrayList<>();
  private final List<Entity> unstructEvent = new ArrayList<>();
  private final List<Entity> derived = new ArrayList<>();
  private final List<Entity> own = new ArrayList<>();
  private final List<Entity> fromOutside = new ArrayList<>();
  private boolean isDropped;
  private @Nullable Map<String, String> pageQuery;

  public EventDraft(RawEvent raw) {
    this.raw = raw;
  }

  public RawEvent raw() {
    return raw;
  }

  public @Nullable String get(EventColumn column) {
    if (column.type() != CellType.JSON) {
      return cells[column.ordinal()];
    } else if (column == EventColumn.UNSTRUCT_EVENT) {
      return unstructEvent.isEmpty() ? null : Envelopes.wrapUnstructEvent(unstructEvent.get(0));
    }
    return Envelopes.wrapContexts(entities(column));
  }

  /** Sets a column that is not JSON, so that it can stand in a line of TSV. */
  public void set(EventColumn column, @Nullable String value) {
    cells[column.ordinal()] = value == null ? null : Strings.emptyToNull(tsvSafe(value));
  }

  /** Sets any column to a value from outside, which must be of its type. */
  public void setChecked(EventColumn column, @Nullable String value) throws Refusal {
    if (column.type() == CellType.JSON) {
      List<Entity> parsed = EventCells.entitiesIn(column, Strings.nullToEmpty(value));
      entities(column).clear();
      entities(column).addAll(parsed);
      fromOutside.addAll(parsed);
    } else if (Strings.isNullOrEmpty(value)) {
      if (column == EventColumn.EVENT_ID || column == EventColumn.COLLECTOR_TSTAMP) {
        throw Refusal.expected(column.label(), null, "must be set");
      }
      set(column, null);
    } else {
      boolean isId = column == EventColumn.EVENT_ID;
      String normal = isId ? Uuids.canonical(value) : CellValues.normalize(column.type(), value);
      if (normal == null) {
        throw Refusal.expected(
            column.label(), value, "must be " + (isId ? "a UUID" : column.type().description()));
      }
      set(column, normal);
    }
  }

  /** The entities of a column of JSON, in a list that may be changed. */
  public List<Entity> entities(EventColumn column) {
    return switch (column) {
      case CONTEXTS -> contexts;
      case UNSTRUCT_EVENT -> unstructEvent;
      case DERIVED_CONTEXTS -> derived;
      default -> throw new IllegalArgumentException(column.label());
    };
  }

  /** A column's first entity of a schema, in any version of its model; null if there is none. */
  public @Nullable Entity find(EventColumn column, SchemaKey schema) {
    for (Entity entity : entities(column)) {
      SchemaKey key = entity.schema();
      if (key.name().equals(schema.name())
          && key.vendor().equals(schema.vendor())
          && key.model().equals(schema.model())) {
        return entity;
      }
    }
    return null;
  }

  /** Adds an entity that Footfall made to fit its schema, and so needs no repository. */
  public void addOwn(Entity entity) {
    derived.add(entity);
    own.add(entity);
  }

  /** Adds an entity from a script or an API. */
  public void addUnchecked(Entity entity) {
    derived.add(entity);
    fromOutside.add(entity);
  }

  /** The entities that came from outside and are still there, less copies of Footfall's own. */
  public List<Entity> unchecked() {
    if (fromOutside.isEmpty()) {
      return List.of();
    }
    Set<Entity> present = ImmutableSet.copyOf(Iterables.concat(contexts, unstructEvent, derived));
    Set<String> trusted = ImmutableSet.copyOf(Lists.transform(own, Entity::json));
    return fromOutside.stream()
        .filter(entity -> present.contains(entity) && !trusted.contains(entity.json()))
        .toList();
  }

  /** Has the event come out neither as good nor as bad. */
  public void drop() {
    isDropped = true;
  }

  public boolean isDropped() {
    return isDropped;
  }

  /** The page's query, decoded. */
  public Map<String, String> pageQuery() {
    if (pageQuery == null) {
      pageQuery = Queries.values(get(EventColumn.PAGE_URLQUERY), UTF_8);
    }
    return pageQuery;
  }

  /** The columns whose values are past their limits. */
  public List<Refusal> overlong() {
    List<Refusal> faults = new ArrayList<>();
    for (EventColumn column : EnrichedColumns.ALL) {
      String cell = cells[column.ordinal()];
      if (cell != null && cell.length() > column.limit()) {
        faults.add(
            Refusal.expected(
                column.label(), cell, "must have at most " + column.limit() + " characters"));
      }
    }
    return faults;
  }

  public String line() {
    String[] texts = new String[cells.length];
    for (EventColumn column : EnrichedColumns.ALL) {
      texts[column.ordinal()] = Strings.nullToEmpty(get(column));
    }
    return String.join("\t", texts);
  }

  /** What is set so far, as a bad row shows it. */
  public ObjectNode partial() {
    ObjectNode partial = Jsons.object();
    for (EventColumn column : EnrichedColumns.ALL) {
      String cell = get(column);
      boolean isNumber =
          column != EventColumn.TXN_ID
              && (column.type() == CellType.INTEGER
                  || column.type() == CellType.FLAG
                  || column.type() == CellType.FLOAT);
      if (cell != null && isNumber) {
        partial.put(column.label(), new BigDecimal(cell));
      } else {
        partial.put(column.label(), cell);
      }
    }
    return partial;
  }

  /** A tab becomes four spaces, and other control characters go, as do halves of characters. */
  public static String tsvSafe(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) == 0x7F || Character.isSurrogate(text.charAt(i))) {
        return CharMatcher.inRange('\0', '\37')
            .or(CharMatcher.is('\177'))
            .removeFrom(Texts.changeHalves(text, half -> "").replace("\t", "    "));
      }
    }
    return text;
  }
}
