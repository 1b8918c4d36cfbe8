package dev.footfall.analysis.internal;

import dev.footfall.batch.internal.Buckets;
import dev.footfall.codec.Decoder;
import dev.footfall.event.Rejection;
import dev.footfall.event.internal.Micros;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.Json;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableRows;
import dev.footfall.table.internal.TableWriter;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Runs the rules over a bucket's visitors, and writes their tables, totals and state there. */
record FoldBucket(RunContext run) implements Buckets.Job {
  @Override
  public String drain(int bucket, RecordCursor sorted) throws IOException {
    String part = String.format(Locale.ROOT, "%04d", bucket);
    try (TableWriter tables = new TableWriter(run.staging(), part, run.plan().schemas());
        StateOutput state = new StateOutput(run.staging(), part)) {
      HourCounts hours = HourCounts.empty();
      List<InputReport> inputs = new ArrayList<>();
      ResultSink results = new ResultSink(run.plan(), tables);
      Map<String, Long> visitors = Map.of();
      while (sorted.next()) {
        Decoder in = sorted.decoder();
        int section = in.readByte();
        if (section == Records.HOUR_COUNTS) {
          hours.add(Json.read(in.readString(), HourCounts.class));
        } else if (section == Records.INPUT_REPORT) {
          inputs.add(Json.read(in.readString(), InputReport.class));
        } else if (section == Records.REJECTION) {
          in.skip(Long.BYTES);
          TableRows.rejection(
              Rejection.CODEC.decode(in), tables.row(Table.REJECTS, Micros.day(run.now()), false));
        } else {
          visitors = foldVisitors(sorted, run.advance(hours), results, state);
          break;
        }
      }
      return Json.write(
          new BucketReport(
              inputs,
              tables.finish(),
              state.file(),
              save(results.settledTotals),
              save(results.openTotals),
              results.duplicates,
              visitors));
    }
  }

  /** Folds from the cursor's record to the end, and counts each account's site visitors. */
  private Map<String, Long> foldVisitors(
      RecordCursor sorted, Horizons horizons, ResultSink results, StateOutput state)
      throws IOException {
    Map<String, Long> visitors = new HashMap<>();
    boolean more = true;
    while (more) {
      VisitorPass pass = new VisitorPass(sorted, run.plan().rules(), horizons, results, state);
      do {
        pass.add(sorted);
        more = sorted.next();
      } while (more && pass.owns(sorted));
      pass.finish();
      if (pass.wasOnSite()) {
        visitors.merge(pass.visitor().account(), 1L, Long::sum);
      }
    }
    return visitors;
  }

  private String save(Totals totals) throws IOException {
    String path = run.staging().newPath();
    try (RecordWriter out = StateFiles.create(run.staging().resolve(path))) {
      totals.write(out, day -> true);
    }
    return path;
  }
}
