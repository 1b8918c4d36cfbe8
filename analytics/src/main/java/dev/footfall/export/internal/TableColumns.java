package dev.footfall.export.internal;

import dev.footfall.parquet.internal.ParquetSource;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.tabular.internal.WantedColumn;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.io.Closeable;
import java.io.IOException;

/** Reads chosen columns of a file of one of Footfall's tables. */
public final class TableColumns implements Closeable {
  private final InputFile file;
  private final ParquetSource source;
  private final IntArrayList chosen = new IntArrayList();

  public TableColumns(InputFile file) throws IOException {
    this.file = file;
    this.source = new ParquetSource(file.path());
  }

  /** Chooses a column, before the first row, and gives its position. */
  public int column(String name) {
    int position =
        WantedColumn.required(name, "Write the table again, or move the file out of the folder.")
            .positionIn(source.names(), file.path());
    chosen.add(position);
    return position;
  }

  /** Chooses {@code person_id}. In a file of version 1, the visitor is the person. */
  public int personColumn() {
    return column(has("person_id") ? "person_id" : "visitor_id");
  }

  /** Whether the file has a column, which those of earlier versions may lack. */
  public boolean has(String name) {
    return source.names().contains(name);
  }

  /** Moves to the next row, and says whether there is one. */
  public boolean next() {
    if (source.rowNumber() == 0) {
      source.select(chosen.toIntArray());
    }
    return source.next();
  }

  /** The values of whichever row is current. */
  public ParquetSource row() {
    return source;
  }

  @Override
  public void close() throws IOException {
    source.close();
    Progress.BYTES_READ.add(file.size());
  }
}
