package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.snowplow.internal.shred.DedupRecords;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.snowplow.internal.shred.Deduplicator;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.table.internal.Staging;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;

/** Deduplicates and shreds one bucket of a batch, and notes what it kept for later runs. */
record ShredBucket(EnrichPlan plan, Staging staging) implements Buckets.Job {
  /** The table, in the output folder, of the ids and fingerprints that runs have kept. */
  static final String SEEN = "_state/seen";

  /** Sends the pairs that an earlier run kept. */
  record SendSeen(String path) implements Buckets.Task {
    @Override
    public void fill(BucketWriter out) throws IOException {
      StateFiles.read(
          path,
          record ->
              out.add(
                  DedupRecords.hashOf(record), record.array(), record.offset(), record.length()));
    }
  }

  /** Sends the events of an earlier run that was not asked to shred. */
  record SendEvents(EnrichPlan plan, InputFile file) implements Buckets.Task {
    @Override
    public void fill(BucketWriter out) throws IOException {
      Encoder record = new Encoder();
      try (BufferedReader lines = new BufferedReader(new InputStreamReader(file.open(), UTF_8))) {
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
          out.add(plan.sortable(line, record), record);
        }
      }
    }
  }

  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    WorkReport report = new WorkReport();
    try (ShreddedFiles tables = new ShreddedFiles(table -> report.stage(staging, table, bucket));
        RecordWriter seen =
            plan.dedup().contains(DedupStep.RUNS)
                ? StateFiles.create(report.stage(staging, SEEN, bucket))
                : null) {
      Deduplicator deduplicator =
          new Deduplicator(
              plan.dedup(),
              seen == null ? Deduplicator.Memory.NONE : writingTo(seen),
              line -> {
                tables.shred(line);
                report.tally.count(EnrichSummary.SHREDDED, 1);
              });
      while (sorted.next()) {
        DedupRecords.Item item = DedupRecords.read(sorted.decoder());
        if (item.id().isEmpty()) {
          report.add(item.fingerprint());
        } else {
          deduplicator.add(item);
        }
      }
      deduplicator.finish();
      EnrichSummary.count(deduplicator, report.tally);
      tables.finish();
    }
    return Json.write(report);
  }

  /** Earlier runs' pairs are among the sorted records, so any that gets this far is new. */
  private static Deduplicator.Memory writingTo(RecordWriter seen) {
    Encoder record = new Encoder();
    return (id, fingerprint) -> {
      try {
        if (!fingerprint.isEmpty()) {
          DedupRecords.pair(id, fingerprint, record);
          seen.add(record);
        }
        return true;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }
}
