package dev.footfall.engine.internal;

import dev.footfall.folder.internal.PublishedFolder;
import dev.footfall.parquet.internal.Column;
import dev.footfall.parquet.internal.ColumnType;
import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.io.Serializable;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.SqlTypes;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/** One file of a table, to be read as Beam's rows. */
public record PublishedFile(String path, int run, LocalDate date) implements Serializable {
  private static final String DATE = "date";

  /** A table's files, in order of day. There is at least one. */
  public static List<PublishedFile> list(String folder, String table) throws IOException {
    PublishedFolder published = new PublishedFolder(Storage.folder(folder));
    List<PublishedFile> files = new ArrayList<>();
    for (Map.Entry<String, InputFile> file : published.files(table).entrySet()) {
      String name = file.getKey();
      if (Staging.runOf(name) > 0 || Staging.isPlaceholder(name)) {
        files.add(
            new PublishedFile(
                file.getValue().path(),
                Staging.runOf(name),
                Staging.dayOf(published.root(), name)));
      }
    }
    if (published.isOvertaken()) {
      throw new UnusableInputException(
          "A run changed " + published.root() + " while it was listed. Try again.");
    } else if (files.isEmpty()) {
      throw new UnusableInputException(
          "%s has no files of a table %s. Name the --output of analyze, and one of the folders in it."
              .formatted(published.root(), table));
    }
    return files;
  }

  /** The columns of all the files, united by name in the latest run's order, and the date. */
  public static Schema schemaOf(List<PublishedFile> files) throws IOException {
    // There may be many thousands. Columns change only between runs, or where a stream was
    // upgraded, so each run's last file speaks for it.
    Map<Integer, PublishedFile> lastOfRun = new TreeMap<>(Comparator.reverseOrder());
    files.forEach(file -> lastOfRun.put(file.run, file));
    Map<String, Schema.Field> fields = new LinkedHashMap<>();
    for (PublishedFile file : lastOfRun.values()) {
      try (ParquetSource source = new ParquetSource(file.path)) {
        source.columns().forEach(column -> fields.putIfAbsent(column.name(), fieldOf(column)));
      }
    }
    return Schema.builder()
        .addFields(List.copyOf(fields.values()))
        .addLogicalTypeField(DATE, SqlTypes.DATE)
        .build();
  }

  /** Gives each of its rows, with nulls for the schema's columns that it lacks. */
  public void read(Schema schema, Consumer<Row> out) throws IOException {
    try (ParquetSource source = new ParquetSource(path)) {
      List<Column> columns = source.columns();
      int[] places = columns.stream().mapToInt(column -> placeOf(column, schema)).toArray();
      int placeOfDate = schema.indexOf(DATE);
      while (source.next()) {
        @Nullable Object[] values = new Object[schema.getFieldCount()];
        for (int i = 0; i < places.length; i++) {
          values[places[i]] = source.isNull(i) ? null : valueOf(source, i, columns.get(i).type());
        }
        values[placeOfDate] = date;
        out.accept(Row.withSchema(schema).addValues(Arrays.asList(values)).build());
      }
    }
  }

  private int placeOf(Column column, Schema schema) {
    int place = schema.getFields().indexOf(fieldOf(column));
    if (place < 0) {
      throw new UnusableInputException(
          "%s has a column %s that the table's later files lack, or have with another type. Analyze the input again, into a new folder."
              .formatted(path, column.name()));
    }
    return place;
  }

  private static Schema.Field fieldOf(Column column) {
    return Schema.Field.nullable(
        column.name(),
        switch (column.type()) {
          case TEXT, ID -> FieldType.STRING;
          case INT -> FieldType.INT32;
          case LONG -> FieldType.INT64;
          case DOUBLE -> FieldType.DOUBLE;
          case BOOLEAN -> FieldType.BOOLEAN;
          case DECIMAL -> FieldType.DECIMAL;
          case INSTANT -> FieldType.logicalType(SqlTypes.TIMESTAMP);
          case LOCAL_TIME -> FieldType.logicalType(SqlTypes.DATETIME);
          case BYTES -> FieldType.BYTES;
        });
  }

  private static @Nullable Object valueOf(ParquetSource source, int position, ColumnType type) {
    return switch (type) {
      case TEXT, ID -> source.text(position);
      case INT -> (int) source.integer(position);
      case LONG -> source.integer(position);
      case DOUBLE -> source.real(position);
      case BYTES -> source.bytes(position);
      case BOOLEAN, DECIMAL, INSTANT, LOCAL_TIME -> source.value(position);
    };
  }
}
