package dev.footfall.extract.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.export.internal.Export;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file of the extract. It is made at its first row, and then listed in the tally. */
final class ExtractFile implements HitOutput {
  private final Extraction extraction;
  private final Export export;
  private final int order;
  private final Tally tally;
  private @Nullable HitOutput file;

  ExtractFile(Extraction extraction, Export export, int order, Tally tally) {
    this.extraction = extraction;
    this.export = export;
    this.order = order;
    this.tally = tally;
  }

  @CanIgnoreReturnValue
  HitOutput open() throws IOException {
    if (file == null) {
      String path = export.newPath();
      List<String> names = extraction.outputColumns();
      file = extraction.csv() ? new CsvOutput(path, names) : new ParquetOutput(path, names);
      tally.parts().add(new Export.Part(path, order, "", extraction.csv() ? "csv" : "parquet"));
    }
    return file;
  }

  @Override
  public void add(List<@Nullable String> values) throws IOException {
    tally.count(Tally.Count.WRITTEN);
    open().add(values);
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
