package dev.footfall.snowplow.internal.job;

import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.Json;
import dev.footfall.shuffle.internal.BucketWriter;
import dev.footfall.shuffle.internal.Buckets;
import dev.footfall.shuffle.internal.Progress;
import dev.footfall.snowplow.internal.payload.Payloads;
import dev.footfall.snowplow.internal.shred.DedupRecords;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.table.internal.Staging;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One task's share of the input: some small files, or a stripe of a large one. Each stripe reads
 * its whole file, which costs little beside enriching, and works on gzip too.
 *
 * @param linesRead see {@link NewInputs}
 */
record ReadShare(
    EnrichPlan plan,
    Staging staging,
    int order,
    List<InputFile> files,
    Map<String, Long> linesRead,
    int stripe,
    int stripes)
    implements Buckets.Task {
  private static final int RECORDS_IN_A_BAND = 256;
  private static final long SMALLEST_SHARE = 4 << 20;
  private static final long LARGEST_SHARE = 256 << 20;
  private static final int MOST_STRIPES = 8;

  /** Shares that keep every core busy, and do not make an output file of each small input. */
  static List<ReadShare> of(
      EnrichPlan plan, Staging staging, List<InputFile> files, Map<String, Long> linesRead) {
    int cores = Runtime.getRuntime().availableProcessors();
    long perCore =
        Math.max(SMALLEST_SHARE, files.stream().mapToLong(ReadShare::weight).sum() / cores);
    List<ReadShare> shares = new ArrayList<>();
    List<InputFile> group = new ArrayList<>();
    long gathered = 0;
    for (InputFile file : files) {
      int stripes = (int) Math.min(MOST_STRIPES, Math.round((double) weight(file) / perCore));
      if (stripes > 1) {
        for (int stripe = 0; stripe < stripes; stripe++) {
          shares.add(
              new ReadShare(
                  plan, staging, shares.size(), List.of(file), linesRead, stripe, stripes));
        }
        continue;
      }
      group.add(file);
      gathered += weight(file);
      if (gathered >= Math.min(LARGEST_SHARE, Math.max(SMALLEST_SHARE, perCore / 4))) {
        shares.add(
            new ReadShare(plan, staging, shares.size(), List.copyOf(group), linesRead, 0, 1));
        group.clear();
        gathered = 0;
      }
    }
    if (!group.isEmpty() || shares.isEmpty()) {
      shares.add(new ReadShare(plan, staging, shares.size(), List.copyOf(group), linesRead, 0, 1));
    }
    return shares;
  }

  /** About how many bytes of text a file has. */
  static long weight(InputFile file) {
    return file.name().endsWith(".gz") || file.name().endsWith(".lzo")
        ? 6 * file.size()
        : file.size();
  }

  /** Enriches the share, shows each good event to a consumer, and gives the report. */
  String enrich(Consumer<String> good) throws IOException {
    WorkReport report = new WorkReport();
    try (ShreddedFiles tables = new ShreddedFiles(table -> report.stage(staging, table, order));
        Producers producers = new Producers(plan.topics())) {
      Outlets outlets =
          new Outlets(
              plan,
              producers,
              report.tally,
              (table, line) -> {
                tables.write(table, line);
                if (table.equals(EnrichPlan.GOOD)) {
                  good.accept(line);
                }
              });
      for (InputFile file : files) {
        try (FileBytes bytes =
            new FileBytes(file, count -> Progress.BYTES_READ.add(stripe == 0 ? count : 0))) {
          file.readUnchanged(
              () -> {
                read(bytes, outlets);
                report.md5s.put(file.path(), bytes.md5());
              });
        }
      }
      outlets.finish();
      tables.finish();
    }
    return Json.write(report);
  }

  /** The report goes through the shuffle with the events, so that both are of one attempt. */
  @Override
  public void fill(BucketWriter out) throws IOException {
    Encoder record = new Encoder();
    String report = enrich(line -> out.add(plan.sortable(line, record), record));
    DedupRecords.note(report, record);
    out.add(0, record);
  }

  private void read(FileBytes bytes, Outlets outlets) {
    long skipped = linesRead.getOrDefault(bytes.file().path(), 0L);
    try {
      for (FileRecords records = FileRecords.of(bytes.decompressed()); records.next(); ) {
        FileStart.check(bytes.file().path(), records, plan.format());
        if (records.number() > skipped
            && records.number() / RECORDS_IN_A_BAND % stripes == stripe) {
          take(records, bytes.file().path(), outlets);
        }
      }
    } catch (IOException e) {
      String why = e instanceof EOFException ? "it ends too soon" : e.getMessage();
      throw new UnusableInputException(
          bytes.file().path() + " is damaged or cut short (" + why + "). Fetch it again.", e);
    }
  }

  private void take(FileRecords records, String file, Outlets outlets) {
    byte[] line = records.bytes();
    if (records.size() > Payloads.LARGEST) {
      outlets.refuse(Payloads.tooLarge(line, records.size()), file, records.number());
    } else if (plan.format() == InputFormat.CLOUDFRONT || !isBlank(line)) {
      // To Snowplow, a log's empty line is a bad row.
      outlets.add(line, file, records.number());
    }
  }

  private static boolean isBlank(byte[] line) {
    for (byte next : line) {
      if (next != ' ' && next != '\t') {
        return false;
      }
    }
    return true;
  }
}
