package dev.footfall.export.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.spread.internal.Spread;
import dev.footfall.storage.internal.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.jspecify.annotations.Nullable;

/**
 * The steps that scan a folder's tables, and bring each visitor's {@link VisitorRecords} to a job.
 */
public final class VisitorShuffle implements Closeable {
  private final List<? extends Scan> scans;
  private final long inputBytes;
  private final Buckets buckets;
  private final Reports reports;

  /** Sends the records of some files. */
  public interface Scan extends Buckets.Task {
    /** Each with its local day. */
    Map<InputFile, LocalDate> files();

    void send(Sink out) throws IOException;

    @Override
    default void fill(BucketWriter out) throws IOException {
      // With an empty record, one bucket has its job done even if the tables have no rows.
      out.add(0, new Encoder());
      send(out::add);
    }
  }

  /** Takes a record, with the hash that {@link VisitorRecords#begin} gave. */
  public interface Sink {
    void add(long hash, Encoder record) throws IOException;
  }

  /** Uses a file for the reports, which every worker must be able to reach. */
  public VisitorShuffle(List<? extends Scan> scans, String reportsFile, PipelineOptions options)
      throws IOException {
    this.scans = scans;
    this.inputBytes =
        scans.stream()
            .flatMap(scan -> scan.files().keySet().stream())
            .mapToLong(InputFile::size)
            .sum();
    this.reports = new Reports(reportsFile);
    // A row's records take about as many bytes as the whole row does compressed.
    this.buckets = new Buckets(Buckets.countFor(inputBytes), options);
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return new Progress(inputBytes, Buckets.countFor(inputBytes), line);
  }

  /**
   * Adds the steps, with a name for the job's.
   *
   * @param byPerson if given, the job gets each person's records, after a second shuffle
   */
  public void addTo(
      Pipeline pipeline,
      VisitorRecords.@Nullable Regrouping byPerson,
      String name,
      Buckets.Job job) {
    PCollection<KV<Integer, Iterable<byte[]>>> grouped =
        pipeline
            .apply("ListTables", Spread.of(Buckets.Task.class, scans))
            .apply("ScanTables", buckets.fill())
            .apply("GroupByVisitor", GroupByKey.create());
    if (byPerson != null) {
      grouped =
          grouped
              .apply("FindPeople", buckets.relay(relayOf(byPerson)))
              .apply("GroupByPerson", GroupByKey.create());
    }
    grouped.apply(name, buckets.drain(job)).apply("Report", reports);
  }

  private static Buckets.Relay relayOf(VisitorRecords.Regrouping regrouping) {
    return (sorted, out) -> {
      // As in the first shuffle.
      out.add(0, new Encoder());
      VisitorRecords.regroup(sorted, regrouping, out::add);
    };
  }

  /** Once the pipeline has finished, what the job said of each bucket. */
  public List<String> reports() throws IOException {
    return reports.read();
  }

  @Override
  public void close() throws IOException {
    buckets.close();
  }
}
