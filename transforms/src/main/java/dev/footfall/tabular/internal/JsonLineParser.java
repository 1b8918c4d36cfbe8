package dev.footfall.tabular.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.SerializedString;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.collect.Maps;
import dev.footfall.event.Event;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.JsonTrees;
import dev.footfall.source.internal.Notes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns one JSON object into an event. It is for one thread. */
public final class JsonLineParser {
  private static final int DEEPEST = 64;
  private static final int KEYS_REMEMBERED = 2_000;
  private static final JsonFactory JSON =
      JsonFactory.builder()
          // Python writes NaN, which should cost a row only in a column that is read.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(DEEPEST).build())
          .build();

  private final EventMapper mapper;
  private final ColumnPlan plan;

  private final Map<String, Key> keys = new HashMap<>();

  /** Stands before a line's first key. */
  private final Key start = new Key("", List.of(), /* leadsToColumns= */ false);

  private final @Nullable Object[] constants;
  private final int[] closeness;
  private final boolean[] everSeen;

  /** For records that each stand alone. It checks the settings at once. */
  public JsonLineParser(SourceSettings settings, Notes notes) {
    this(new EventMapper(settings, null, notes));
  }

  JsonLineParser(EventMapper mapper) {
    this.mapper = mapper;
    this.plan = mapper.plan();

    this.constants = plan.newRow();
    this.closeness = new int[plan.size()];
    this.everSeen = new boolean[plan.size()];
  }

  /** The event of a message, even a robot's, or a {@link BadRowException}. */
  public Event parse(String line) {
    return mapper.toEvent(slotsOf(line));
  }

  /** Gives the sink a line's event, its exclusion or its rejection. */
  public void emit(RawRow line, RowSink sink) {
    @Nullable Object[] row;
    try {
      row = slotsOf(line.text());
    } catch (BadRowException bad) {
      sink.reject(line, bad.reason(), bad.detail());
      return;
    }
    mapper.emit(row, line, sink);
  }

  private @Nullable Object[] slotsOf(String line) {
    @Nullable Object[] row = constants.clone();
    Arrays.fill(closeness, 0);
    try (JsonParser json = JSON.createParser(line)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        throw malformed("the line is not a JSON object");
      }
      readObject(json, line, "", row);
      if (json.nextToken() != null) {
        throw malformed("the line holds more than one JSON value");
      }
    } catch (StreamConstraintsException e) {
      throw malformed("the JSON nests deeper than 64 levels or has a number of over 1,000 digits");
    } catch (JsonProcessingException e) {
      throw malformed("the line is not JSON: " + JsonTrees.faultOf(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return row;
  }

  ColumnPlan plan() {
    return plan;
  }

  /** Whether any line so far had a key for a slot, even with a null. */
  boolean hasSeen(int slot) {
    return everSeen[slot];
  }

  /** The first keys seen that are not read. */
  Set<String> unusedKeys() {
    return new TreeSet<>(Maps.filterValues(keys, key -> key.matches.length == 0).keySet());
  }

  boolean hasSeenKeys() {
    return !keys.isEmpty();
  }

  private void readObject(JsonParser json, String line, String prefix, @Nullable Object[] row)
      throws IOException {
    for (Key key = nextKey(json, prefix, start); key != null; key = nextKey(json, prefix, key)) {
      String path = key.path.getValue();
      JsonToken token = json.nextToken();
      if (token == JsonToken.START_OBJECT && key.leadsToColumns) {
        int from = (int) json.getTokenLocation().getCharOffset();
        readObject(json, line, path + ".", row);
        storeNested(key, path, line.substring(from, endOfToken(json)), row);
      } else if (key.matches.length == 0) {
        json.skipChildren();
      } else if (token.isStructStart()) {
        int from = (int) json.getTokenLocation().getCharOffset();
        json.skipChildren();
        storeNested(key, path, line.substring(from, endOfToken(json)), row);
      } else {
        String text = token == JsonToken.VALUE_NULL ? null : json.getText();
        for (Match match : key.matches) {
          boolean isNumber = token.isNumeric() && plan.holdsNumber(match.slot());
          store(match, path, isNumber ? new Amounts.JsonNumber(json.getText()) : text, row);
        }
      }
    }
  }

  /**
   * Lines mostly have the same keys in the same order, and a key is checked faster than it is read.
   */
  private @Nullable Key nextKey(JsonParser json, String prefix, Key before) throws IOException {
    if (!prefix.isEmpty()) {
      String name = json.nextFieldName();
      return name == null ? null : keyAt(prefix + name, /* nested= */ true);
    }
    Key usual = before.usualNext;
    if (json.nextFieldName(usual.path)) {
      return usual;
    } else if (json.currentToken() != JsonToken.FIELD_NAME) {
      return null;
    }
    Key key = keyAt(json.currentName(), /* nested= */ false);
    before.usualNext = keys.size() < KEYS_REMEMBERED ? key : usual;
    return key;
  }

  private static int endOfToken(JsonParser json) {
    return (int) json.getTokenLocation().getCharOffset() + 1;
  }

  /** An object or array can only be kept, as its JSON. */
  private void storeNested(Key key, String path, String text, @Nullable Object[] row) {
    for (Match match : key.matches) {
      if (match.slot() < ColumnPlan.FIRST_KEPT
          && !key.leadsToColumns
          && !plan.ignoresObjects(match.slot())) {
        everSeen[match.slot()] = true;
        throw BadRowException.of(
            RejectReason.BAD_VALUE,
            path,
            text,
            "one value; --columns can name a part of an object, as " + path + ".NAME");
      }
      if (match.slot() >= ColumnPlan.FIRST_KEPT) {
        store(match, path, text, row);
      }
    }
  }

  private void store(Match match, String path, @Nullable Object value, @Nullable Object[] row) {
    int slot = match.slot();
    everSeen[slot] = true;
    if (match.closeness() == closeness[slot] && !Objects.equals(value, row[slot])) {
      throw malformed("the object has two values for " + path);
    }
    if (match.closeness() > closeness[slot]) {
      closeness[slot] = match.closeness();
      row[slot] = value;
    }
  }

  private Key keyAt(String path, boolean nested) {
    Key known = keys.get(path);
    if (known != null) {
      return known;
    }
    List<Match> matches = new ArrayList<>();
    boolean leadsToColumns = false;
    for (int slot = 0; slot < plan.size(); slot++) {
      WantedColumn column = plan.column(slot);
      if (column == null || (nested && !column.name().contains("."))) {
        continue;
      }
      leadsToColumns |= column.name().regionMatches(true, 0, path + ".", 0, path.length() + 1);
      if (column.closeness(path) > 0) {
        matches.add(new Match(slot, column.closeness(path)));
      }
    }
    Key key = new Key(path, matches, leadsToColumns);
    if (keys.size() < KEYS_REMEMBERED) {
      keys.put(path, key);
    }
    return key;
  }

  private static BadRowException malformed(String detail) {
    return new BadRowException(RejectReason.MALFORMED, detail);
  }

  private static final class Key {
    final SerializedString path;
    final Match[] matches;
    final boolean leadsToColumns;

    /** The one that last came after it at the top of a line. */
    Key usualNext = this;

    Key(String path, List<Match> matches, boolean leadsToColumns) {
      this.path = new SerializedString(path);
      this.matches = matches.toArray(Match[]::new);
      this.leadsToColumns = leadsToColumns;
    }
  }

  private record Match(int slot, int closeness) {}
}
