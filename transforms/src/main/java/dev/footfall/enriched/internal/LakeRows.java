package dev.footfall.enriched.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import dev.footfall.parquet.internal.ListColumn;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.tabular.internal.Values;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of Parquet as Snowplow's Lake Loader writes it, with each cell spelled as an enriched
 * line or a warehouse's export has it. An entity is a list of structs, and an event's own data a
 * struct.
 */
final class LakeRows implements RawRow {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

  private final ParquetSource source;
  private final TextCheck check;
  private final Map<String, Supplier<@Nullable String>> byName = new LinkedHashMap<>();
  private final List<Supplier<@Nullable String>> cells;

  /** Takes the file's folders too, as a Delta table keeps {@code event_name} only there. */
  LakeRows(ParquetSource source, Map<String, String> folders, TextCheck check) {
    this.source = source;
    this.check = check;
    List<String> names = source.names();
    ListMultimap<String, Integer> structs = LinkedListMultimap.create();
    for (int position = 0; position < names.size(); position++) {
      int at = position;
      byName.put(names.get(at), () -> spell(source.value(at)));
      if (names.get(at).contains(".")) {
        structs.put(StringUtils.substringBefore(names.get(at), '.'), at);
      }
    }
    Multimaps.asMap(structs)
        .forEach(
            (name, fields) -> {
              List<Integer> positions = List.copyOf(fields);
              byName.put(name, () -> struct(positions));
            });
    List<ListColumn> lists = source.lists();
    Multimaps.asMap(Multimaps.index(lists, ListColumn::list))
        .forEach((name, fields) -> byName.put(name, () -> list(fields)));
    folders.forEach((name, value) -> byName.putIfAbsent(name, () -> Strings.emptyToNull(value)));
    cells = List.copyOf(byName.values());
    source.select(lists, IntStream.range(0, names.size()).toArray());
  }

  List<String> names() {
    return List.copyOf(byName.keySet());
  }

  /** The current row's cell, or a {@link BadRowException} if its text does not decode. */
  @Nullable String cell(int position) {
    String text = cells.get(position).get();
    return text == null ? null : check.passed(text, line());
  }

  @Override
  public long line() {
    return source.rowNumber();
  }

  @Override
  public String text() {
    ObjectNode row = JsonNodeFactory.instance.objectNode();
    byName.forEach((name, cell) -> put(row, name, cell.get()));
    return Text.shown(row.toString());
  }

  private @Nullable String struct(List<Integer> positions) {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    for (int position : positions) {
      put(
          object,
          StringUtils.substringAfter(source.names().get(position), '.'),
          source.value(position));
    }
    return object.isEmpty() ? null : object.toString();
  }

  private static @Nullable String list(List<ListColumn> fields) {
    ArrayNode elements = JsonNodeFactory.instance.arrayNode();
    for (int index = 0; index < fields.get(0).size(); index++) {
      ObjectNode object = elements.addObject();
      for (ListColumn field : fields) {
        put(
            object,
            StringUtils.substringAfter(field.name(), field.list() + "."),
            field.value(index));
      }
    }
    return elements.isEmpty() ? null : elements.toString();
  }

  private static void put(ObjectNode object, String key, @Nullable Object value) {
    if (value instanceof BigDecimal number) {
      object.put(key, number);
    } else if (value instanceof Boolean flag) {
      object.put(key, flag);
    } else if (value != null) {
      object.put(key, value.toString());
    }
  }

  private static @Nullable String spell(@Nullable Object value) {
    if (value instanceof Instant || value instanceof LocalDateTime) {
      return TIME.format((TemporalAccessor) value);
    } else if (value instanceof Boolean flag) {
      return flag ? "1" : "0";
    }
    return Strings.emptyToNull(Values.text(value));
  }
}
