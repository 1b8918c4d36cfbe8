package dev.footfall.parquet.internal;

import static com.google.common.base.Preconditions.checkState;
import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.base.Throwables;
import com.google.common.collect.ImmutableList;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Cutter;
import dev.footfall.source.internal.FilePart;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Parquet file row by row. A column is known by its position in {@link #names}; a field of
 * a struct is named {@code struct.field}, and lists and maps are among {@link #lists}. A file that
 * is damaged, or from a newer Footfall, is an {@link UnusableInputException}.
 */
public final class ParquetSource implements Closeable {
  private final String path;
  private final SeekableByteChannel channel;
  private final RowGroups file;
  private final MessageType schema;
  private final ImmutableList<ColumnCursor> cursors;
  private final List<String> names;
  private ColumnCursor[] selected;
  private ListColumn[] selectedLists = {};
  private long leftInGroup;
  private boolean hasBegun;
  private long rowNumber;
  private long lastRow = Long.MAX_VALUE;

  /** Opens the file before its first row, with every column selected. */
  public ParquetSource(String path) throws IOException {
    this.path = path;
    this.channel = Storage.of(path).openSeekable(path);
    try {
      this.file = open(path, channel);
      checkVersion(path, file.getFileMetaData().getKeyValueMetaData().get(ParquetSink.VERSION_KEY));
    } catch (RuntimeException e) {
      channel.close();
      throw e;
    }
    this.schema = file.getFileMetaData().getSchema();
    this.cursors =
        schema.getColumns().stream()
            .filter(column -> column.getMaxRepetitionLevel() == 0)
            .map(ColumnCursor::new)
            .collect(toImmutableList());
    this.names = cursors.stream().map(ColumnCursor::name).toList();
    this.selected = cursors.toArray(ColumnCursor[]::new);
  }

  public List<String> names() {
    return names;
  }

  /** The columns within one list or map. Those within a list of lists are left out. */
  public List<ListColumn> lists() {
    return schema.getColumns().stream()
        .filter(column -> column.getMaxRepetitionLevel() == 1)
        .map(column -> new ListColumn(schema, column))
        .toList();
  }

  /** How many rows the file holds. */
  public long rows() {
    return file.getRecordCount();
  }

  /** The columns of a file that {@link ParquetSink} wrote, as it takes them. */
  public List<Column> columns() {
    List<BlockMetaData> groups = file.getRowGroups();
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < cursors.size(); i++) {
      ColumnDescriptor column = cursors.get(i).descriptor();
      boolean repeats = groups.isEmpty() || groups.get(0).getColumns().get(i).hasDictionaryPage();
      columns.add(ParquetValues.typeOf(column.getPrimitiveType(), repeats).named(names.get(i)));
    }
    return columns;
  }

  /** Reads only these columns. Call it before the first row. */
  public void select(int... positions) {
    select(List.of(), positions);
  }

  /** The same, with some of {@link #lists} too. */
  public void select(Collection<ListColumn> lists, int... positions) {
    checkState(!hasBegun, "columns are selected before the first row");
    selected =
        Arrays.stream(positions).distinct().mapToObj(cursors::get).toArray(ColumnCursor[]::new);
    selectedLists = lists.stream().distinct().toArray(ListColumn[]::new);
  }

  /** Cuts a file between row groups. */
  public static Cutter cutter(InputFile file) {
    return partBytes -> cut(file, partBytes);
  }

  private static List<FilePart> cut(InputFile file, long partBytes) throws IOException {
    List<FilePart> parts = new ArrayList<>();
    try (ParquetSource source = new ParquetSource(file.path())) {
      long start = 0;
      long rowsBefore = 0;
      long rows = 0;
      long bytes = 0;
      for (BlockMetaData group : source.file.getRowGroups()) {
        rows += group.getRowCount();
        bytes += group.getCompressedSize();
        if (rows > rowsBefore && (bytes - start >= partBytes || rows == source.rows())) {
          parts.add(new FilePart(start, bytes, rowsBefore, rows));
          start = bytes;
          rowsBefore = rows;
        }
      }
    }
    return parts;
  }

  /** Reads only a part that {@link #cutter} gave, if there is one. Call it before the first row. */
  public void keepTo(@Nullable FilePart part) {
    if (part != null) {
      for (int group = 0; rowNumber < part.linesBefore(); group++) {
        rowNumber += file.getRowGroups().get(group).getRowCount();
        file.skipNextRowGroup();
      }
      lastRow = part.lastLine();
    }
  }

  /** Moves to the next row, and says whether there is one. */
  public boolean next() {
    try {
      while (leftInGroup == 0) {
        PageReadStore group = rowNumber < lastRow ? file.readNextRowGroup() : null;
        if (group == null) {
          return false;
        }
        hasBegun = true;
        leftInGroup = group.getRowCount();
        Arrays.stream(selected).forEach(cursor -> cursor.start(group));
        Arrays.stream(selectedLists).forEach(list -> list.start(group));
      }
      for (ColumnCursor cursor : selected) {
        cursor.advance();
      }
      for (ListColumn list : selectedLists) {
        list.advance();
      }
    } catch (RuntimeException e) {
      throw failure(path, e);
    }
    leftInGroup--;
    rowNumber++;
    return true;
  }

  /** In place of {@link #next}: the next row group's selected columns, or none after the last. */
  public Map<String, ColumnValues> nextGroup() {
    Map<String, ColumnValues> columns = new HashMap<>();
    try {
      PageReadStore group = file.readNextRowGroup();
      if (group != null) {
        int rows = Math.toIntExact(group.getRowCount());
        for (ColumnCursor cursor : selected) {
          ColumnDescriptor column = cursor.descriptor();
          columns.put(cursor.name(), ColumnValues.read(column, group.getPageReader(column), rows));
        }
      }
    } catch (RuntimeException e) {
      throw failure(path, e);
    }
    return columns;
  }

  /** The number of the current row, from 1. */
  public long rowNumber() {
    return rowNumber;
  }

  /**
   * A value of the current row: a {@code String}, {@code BigDecimal}, {@code Boolean}, {@code
   * Instant}, {@code LocalDateTime} or {@code LocalDate}; or a {@code Double} that is infinite.
   */
  public @Nullable Object value(int position) {
    ColumnCursor cursor = cursors.get(position);
    return cursor.isNull() ? null : cursor.values().meaning(cursor.place());
  }

  /** The value in a text column. */
  public @Nullable String text(int position) {
    ColumnCursor cursor = cursors.get(position);
    return cursor.isNull() ? null : cursor.values().text(cursor.place());
  }

  /** The value in a column of bytes. */
  public byte @Nullable [] bytes(int position) {
    ColumnCursor cursor = cursors.get(position);
    return cursor.isNull() ? null : cursor.values().bytes(cursor.place());
  }

  /** The value in a column of integers, times or decimals, as {@link Cells#integer} took it. */
  public long integer(int position) {
    ColumnCursor cursor = cursors.get(position);
    return cursor.isNull() ? 0 : cursor.values().integer(cursor.place());
  }

  /** The value in a column of doubles. */
  public double real(int position) {
    ColumnCursor cursor = cursors.get(position);
    return cursor.isNull() ? 0 : cursor.values().real(cursor.place());
  }

  /** Whether the current row has no value in a column. Its number is then zero. */
  public boolean isNull(int position) {
    return cursors.get(position).isNull();
  }

  /** Writes the selected columns of the current row as they are stored, and ends the row. */
  public void copyTo(Cells cells) {
    for (ColumnCursor cursor : selected) {
      cursor.copyTo(cells);
    }
    cells.endRow();
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private static RowGroups open(String path, SeekableByteChannel channel) {
    try {
      return new RowGroups(channel);
    } catch (IOException | RuntimeException e) {
      throw failure(path, e);
    }
  }

  private static void checkVersion(String path, @Nullable String version) {
    if (version != null
        && !(version.matches("\\d{1,9}") && Integer.parseInt(version) <= ParquetSink.VERSION)) {
      throw new UnusableInputException(
          "%s has table version %s, and this Footfall reads up to %d. Upgrade Footfall."
              .formatted(path, version, ParquetSink.VERSION));
    }
  }

  private static RuntimeException failure(String path, Exception e) {
    for (Throwable cause : Throwables.getCausalChain(e)) {
      if (cause instanceof UncheckedIOException ofStorage) {
        return ofStorage;
      }
      if (cause instanceof UnusableInputException known) {
        return new UnusableInputException(path + " " + known.getMessage(), e);
      }
    }
    return new UnusableInputException(
        path + " is damaged, cut short or not Parquet. Fetch or export it again.", e);
  }
}
