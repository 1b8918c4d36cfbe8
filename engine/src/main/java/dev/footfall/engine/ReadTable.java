package dev.footfall.engine;

import dev.footfall.engine.internal.PublishedFile;
import dev.footfall.source.UnusableInputException;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;

/**
 * Reads a table of an output folder, open rows included, as it stands when the pipeline is built.
 * Rows have the table's columns and then {@code date}. A column that older files lack is null in
 * their rows. Times are {@code java.time} values, and money is a {@code BigDecimal}.
 *
 * <p>A folder or table that is not there is an {@link UnusableInputException}.
 */
public final class ReadTable extends PTransform<PBegin, PCollection<Row>> {
  private static final long serialVersionUID = 1;

  private final String folder;
  private final String table;

  private ReadTable(String folder, String table) {
    this.folder = folder;
    this.table = table;
  }

  /** Reads a table such as {@code sessions} from a local or {@code s3://} output folder. */
  public static ReadTable from(String folder, String table) {
    return new ReadTable(folder, table);
  }

  @Override
  public PCollection<Row> expand(PBegin begin) {
    S3Clients.configure(begin.getPipeline().getOptions());
    try {
      List<PublishedFile> files = PublishedFile.list(folder, table);
      Schema schema = PublishedFile.schemaOf(files);
      return begin
          .apply("ListFiles", Spread.of(PublishedFile.class, files))
          .apply("ReadRows", ParDo.of(new ReadFn(schema)))
          .setRowSchema(schema);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class ReadFn extends DoFn<PublishedFile, Row> {
    private static final long serialVersionUID = 1;

    private final Schema schema;

    ReadFn(Schema schema) {
      this.schema = schema;
    }

    @ProcessElement
    public void process(
        @Element PublishedFile file, PipelineOptions options, OutputReceiver<Row> out)
        throws IOException {
      S3Clients.configure(options);
      file.read(schema, out::output);
    }
  }
}
