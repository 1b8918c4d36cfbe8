package dev.footfall.behaviour.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.export.internal.ScratchReports;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.shuffle.internal.Reports;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.spread.internal.Spread;
import dev.footfall.trail.internal.People;
import java.io.Closeable;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.GroupByKey;

/**
 * The Beam job that answers a question. Devices with no login are counted after one shuffle, and
 * only the others' moments take a second, to their users.
 *
 * @param <R> a row of the answer
 */
public final class TrailsJob<R extends Question.Row> implements Closeable {
  /** Records take a small part of what whole rows do, even compressed. */
  private static final int BYTES_FOR_A_RECORDS_BYTE = 4;

  private final AnalyzedFolder folder;
  private final Question<R> question;
  private final List<TrailScan> scans;
  private final int count;
  private final Buckets buckets;
  private final ScratchReports reports;

  /** Lists the folder's files. Nothing is written there. */
  public TrailsJob(AnalyzedFolder folder, Question<R> question, PipelineOptions options)
      throws IOException {
    this.folder = folder;
    this.question = question;
    this.scans = TrailScan.of(folder, question.selection());
    this.count = Buckets.countFor(TrailScan.bytesOf(scans) / BYTES_FOR_A_RECORDS_BYTE);
    this.reports = new ScratchReports(options);
    this.buckets = new Buckets(count, options);
  }

  /** Starts to report how far the work has come. */
  public Progress progress(Consumer<String> line) {
    return new Progress(TrailScan.bytesOf(scans), count, line);
  }

  /** Adds the job's steps. */
  public void addTo(Pipeline pipeline) {
    pipeline
        .apply("ListEvents", Spread.of(Buckets.Task.class, scans))
        .apply("ScanEvents", buckets.fill())
        .apply("GroupByVisitor", GroupByKey.create())
        .apply("CountDevices", buckets.relay(new CountDevices(question)))
        .apply("GroupByPerson", GroupByKey.create())
        .apply("CountPeople", buckets.drain(new CountPeople(question)))
        .apply("Report", new Reports(reports.path()));
  }

  /** Once the pipeline has finished, the answer. */
  public List<R> rows() throws IOException {
    folder.checkUnchanged();
    Question.Tally<R> tally = question.newTally();
    for (String report : reports.read()) {
      tally.merge(new Decoder(Base64.getDecoder().decode(report)));
    }
    return tally.rows();
  }

  @Override
  public void close() throws IOException {
    try (buckets) {
      reports.close();
    }
  }

  /** Its tally goes on as a record of no user. */
  private record CountDevices(Question<?> question) implements Buckets.Relay {
    @Override
    public void refill(RecordCursor sorted, BucketWriter out) throws IOException {
      Question.Tally<?> tally = question.newTally();
      People people = question.selection().people();
      Trails.ofDevices(sorted, people, (account, trail) -> tally.add(trail), out::add);
      Encoder record = new Encoder();
      long hash = VisitorRecords.begin("", null, record);
      tally.encode(record);
      out.add(hash, record);
    }
  }

  private record CountPeople(Question<?> question) implements Buckets.Job {
    @Override
    public String drain(int bucket, RecordCursor sorted) throws IOException {
      Question.Tally<?> tally = question.newTally();
      People people = question.selection().people();
      VisitorRecords.fold(
          sorted,
          (account, user) ->
              user == null
                  ? new Merging(tally)
                  : Trails.ofUser(account, user, people, (same, trail) -> tally.add(trail)));
      Encoder report = new Encoder();
      tally.encode(report);
      return Base64.getEncoder().encodeToString(report.toByteArray());
    }
  }

  private record Merging(Question.Tally<?> tally) implements VisitorRecords.Fold {
    @Override
    public void add(Decoder other) {
      tally.merge(other);
    }

    @Override
    public void end() {
      // Each was merged as it came.
    }
  }
}
