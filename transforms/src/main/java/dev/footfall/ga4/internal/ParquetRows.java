package dev.footfall.ga4.internal;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ListColumn;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.tabular.internal.Values;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows of an export in Parquet, of which only the columns that are asked for are unpacked. */
final class ParquetRows implements ExportRow, RawRow {
  private static final Column ABSENT =
      new Column() {
        @Override
        public int size() {
          return 0;
        }

        @Override
        public @Nullable String text(int index) {
          return null;
        }
      };

  private final ParquetSource source;
  private final TextCheck check;
  private final Map<String, ListColumn> lists = new HashMap<>();
  private final Set<Integer> usedColumns = new TreeSet<>();
  private final Set<ListColumn> usedLists = new LinkedHashSet<>();

  ParquetRows(ParquetSource source, TextCheck check) {
    this.source = source;
    this.check = check;
    source.lists().forEach(list -> lists.put(list.name(), list));
  }

  static boolean hasParameters(ParquetSource source) {
    return source.lists().stream().anyMatch(list -> list.name().equals("event_params.key"));
  }

  /** Runs an action at each row, once every column has been asked for. */
  void forEach(Runnable action) {
    source.select(usedLists, Ints.toArray(usedColumns));
    while (source.next()) {
      action.run();
    }
  }

  @Override
  public Column column(String path) {
    int position = source.names().indexOf(path);
    if (position < 0) {
      return ABSENT;
    }
    usedColumns.add(position);
    return new Column() {
      @Override
      public int size() {
        return 1;
      }

      @Override
      public @Nullable String text(int index) {
        return textOf(source.value(position));
      }
    };
  }

  @Override
  public Column inList(String list, String path) {
    ListColumn column = lists.get(list + "." + path);
    if (column == null) {
      return ABSENT;
    }
    usedLists.add(column);
    return new Column() {
      @Override
      public int size() {
        return column.size();
      }

      @Override
      public @Nullable String text(int index) {
        return textOf(column.value(index));
      }
    };
  }

  /** A number is spelled as it is from JSON, with no zeros after its point. */
  private @Nullable String textOf(@Nullable Object value) {
    if (value instanceof BigDecimal number && number.scale() > 0) {
      return number.stripTrailingZeros().toPlainString();
    } else if (value instanceof String text) {
      return Strings.emptyToNull(check.passed(text, line()));
    }
    return Values.text(value);
  }

  @Override
  public long line() {
    return source.rowNumber();
  }

  /** Shows the columns that were read as a JSON object, with an array for one in a list. */
  @Override
  public String text() {
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    usedColumns.forEach(at -> object.put(source.names().get(at), Values.text(source.value(at))));
    for (ListColumn list : usedLists) {
      ArrayNode values = object.putArray(list.name());
      IntStream.range(0, list.size()).forEach(index -> values.add(Values.text(list.value(index))));
    }
    return Text.shown(object.toString());
  }
}
