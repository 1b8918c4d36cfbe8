package dev.footfall.shuffle.internal;

import com.google.common.collect.Lists;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.storage.internal.S3Clients;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.Collections;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PDone;

/**
 * Brings workers' reports back to the program that started the pipeline, through a file. They
 * travel as data, so that each counts once; Beam's metrics would count retried work too.
 */
public final class Reports extends PTransform<PCollection<String>, PDone> {
  private static final long serialVersionUID = 1;

  private final String path;

  /** Uses a file that every worker can reach. */
  public Reports(String path) {
    this.path = path;
  }

  @Override
  public PDone expand(PCollection<String> reports) {
    reports
        .apply("Key", WithKeys.of(0))
        .apply("Gather", GroupByKey.create())
        .apply("Write", ParDo.of(new WriteFn(path)));
    return PDone.in(reports.getPipeline());
  }

  /** Once the pipeline has finished, the reports, in text order. There must be at least one. */
  public List<String> read() throws IOException {
    try {
      return new Decoder(Storage.of(path).read(path)).readList(Decoder::readString);
    } catch (NoSuchFileException e) {
      throw new IOException(
          "The workers' results are not at "
              + path
              + ". On a cluster, --output must be a place that every machine shares.",
          e);
    }
  }

  private static final class WriteFn extends DoFn<KV<Integer, Iterable<String>>, Void> {
    private static final long serialVersionUID = 1;

    private final String path;

    WriteFn(String path) {
      this.path = path;
    }

    @ProcessElement
    public void process(@Element KV<Integer, Iterable<String>> all, PipelineOptions options)
        throws IOException {
      S3Clients.configure(options);
      List<String> reports = Lists.newArrayList(all.getValue());
      Collections.sort(reports);
      Encoder out = new Encoder();
      out.writeList(reports, out::writeString);
      Storage.of(path).write(path, out.toByteArray());
    }
  }
}
