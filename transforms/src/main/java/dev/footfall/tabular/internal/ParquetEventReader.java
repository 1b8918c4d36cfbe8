package dev.footfall.tabular.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.footfall.parquet.internal.ListColumn;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.Encoding;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RowReader;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.source.internal.Text;
import dev.footfall.source.internal.TextCheck;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads events from Parquet. */
record ParquetEventReader(SourceSettings settings) implements RowReader {
  @Override
  public void read(FileBytes file, RowSink sink) throws IOException {
    String path = file.file().path();
    EventMapper mapper = new EventMapper(settings, path, sink);
    // Parquet's text is UTF-8 by definition, so there is no other encoding to refuse the file for.
    TextCheck text = new TextCheck(path, new Encoding(UTF_8, settings.allowDamaged()), sink::warn);
    try (ParquetSource source = new ParquetSource(path)) {
      List<ListColumn> lists = source.lists();
      List<ListElement> elements =
          mapper.plan().wanted().stream()
              .map(WantedColumn::name)
              .distinct()
              .filter(name -> !source.names().contains(name))
              .map(name -> ListElement.find(name, lists))
              .filter(Objects::nonNull)
              .toList();
      int flat = source.names().size();
      List<String> names =
          Stream.concat(source.names().stream(), elements.stream().map(ListElement::name)).toList();
      IntFunction<@Nullable Object> values =
          at -> at < flat ? source.value(at) : elements.get(at - flat).value();
      int[] positions = mapper.plan().positionsIn(names, path);
      int[] used = Arrays.stream(positions).filter(at -> at != WantedColumn.ABSENT).toArray();
      source.select(
          elements.stream().flatMap(ListElement::columns).toList(),
          Arrays.stream(used).filter(at -> at < flat).toArray());

      source.keepTo(file.part());
      int[] filled =
          IntStream.range(0, positions.length)
              .filter(slot -> positions[slot] != WantedColumn.ABSENT)
              .toArray();
      RawRow raw =
          new CurrentRow(
              source, names, values, Arrays.stream(used).sorted().distinct().boxed().toList());
      while (source.next()) {
        @Nullable Object[] row = mapper.plan().rowOf(positions, values);
        BadRowException fault = decodingFault(row, filled, raw.line(), text);
        if (fault == null) {
          mapper.emit(row, raw, sink);
        } else {
          fault.report(raw, path, sink);
        }
      }
    }
    mapper.finishFile(sink);
  }

  @Override
  public Cutter cutter(InputFile file) {
    return ParquetSource.cutter(file);
  }

  private static @Nullable BadRowException decodingFault(
      @Nullable Object[] row, int[] slots, long number, TextCheck check) {
    for (int slot : slots) {
      if (row[slot] instanceof String value && Text.isDamaged(value)) {
        BadRowException fault = check.faultOf(value, number);
        if (fault != null) {
          return fault;
        }
        row[slot] = check.asAllowed(value);
      }
    }
    return null;
  }

  /** Shows the columns that were read as a JSON object. */
  private record CurrentRow(
      ParquetSource source,
      List<String> names,
      IntFunction<@Nullable Object> values,
      List<Integer> positions)
      implements RawRow {
    @Override
    public long line() {
      return source.rowNumber();
    }

    @Override
    public String text() {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      for (int position : positions) {
        object.put(names.get(position), Values.text(values.apply(position)));
      }
      return Text.shown(object.toString());
    }
  }
}
