package dev.footfall.snowplow.internal.job;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.fold.internal.StateVersions;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.recordstream.internal.RecordJob;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.snowplow.internal.shred.DedupRecords;
import dev.footfall.snowplow.internal.shred.DedupStep;
import dev.footfall.snowplow.internal.shred.Deduplicator;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.storage.internal.Storage;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * A stream. Each poll is enriched where it is read; lines for topics leave at once, and lines for
 * files go to shards in blocks: a version byte, then each line after its table's name.
 */
public final class EnrichProcessor implements RecordProcessor.Splitter, RecordProcessor.Stager {
  private static final long serialVersionUID = 1;
  private static final int VERSION = 1;

  /** Fixed, as a shard remembers the event ids that hash to it. */
  private static final int SHARDS = 8;

  private static final int LARGEST_BLOCK = 4 << 20;

  private final EnrichPlan plan;
  private transient @Nullable Producers producers;

  private EnrichProcessor(EnrichPlan plan) {
    this.plan = plan;
  }

  public static RecordProcessor of(EnrichPlan plan, Map<String, String> flags, boolean rebuild) {
    return new RecordProcessor(
        EnrichPlan.COMMAND,
        flags,
        SHARDS,
        rebuild,
        new EnrichProcessor(plan),
        new EnrichProcessor(plan),
        RecordProcessor.Delivery.NONE);
  }

  @Override
  public void open(RecordJob job, PipelineOptions options) {
    producers = new Producers(plan.topics());
  }

  @Override
  public RecordProbe probe() {
    return new PayloadProbe(plan.format());
  }

  @Override
  public void split(RecordBatch batch, RecordProcessor.Shards out) {
    Map<Integer, Encoder> blocks = new TreeMap<>();
    int own = batch.partition().partition() % out.count();
    Outlets outlets =
        new Outlets(
            plan,
            requireNonNull(producers),
            out.tally(),
            (table, line) -> {
              int shard =
                  plan.shreds() && table.equals(EnrichPlan.GOOD)
                      ? Math.floorMod(DedupRecords.hashOfId(line), out.count())
                      : own;
              Encoder block = blocks.computeIfAbsent(shard, unused -> newBlock());
              block.writeString(table);
              block.writeString(line);
              // A poll of compressed records can unpack to far more than it weighs.
              if (block.size() > LARGEST_BLOCK) {
                out.send(shard, requireNonNull(blocks.remove(shard)).toByteArray());
              }
            });
    String source = batch.partition().toString();
    for (RecordBatch.Entry entry : batch.entries()) {
      outlets.add(Objects.requireNonNullElse(entry.value(), new byte[0]), source, entry.offset());
    }
    // The topics have these records' events before any checkpoint can pass them.
    outlets.finish();
    blocks.forEach((shard, block) -> out.send(shard, block.toByteArray()));
  }

  @Override
  public void close() {
    if (producers != null) {
      producers.close();
    }
  }

  @Override
  public void stage(Iterable<byte[]> blocks, ShardFlush out) throws IOException {
    try (ShreddedFiles tables =
            new ShreddedFiles(
                table -> out.stage(table + "/" + out.name() + ShreddedFiles.extension(table)));
        ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      Encoder record = new Encoder();
      for (byte[] block : blocks) {
        Decoder in = new Decoder(block);
        StateVersions.check(in.readByte(), VERSION);
        while (in.position() < block.length) {
          String table = in.readString();
          String line = in.readString();
          tables.write(table, line);
          if (plan.shreds() && table.equals(EnrichPlan.GOOD)) {
            plan.sortable(line, record);
            sorter.add(record);
          }
        }
      }
      if (plan.shreds()) {
        shred(sorter.sorted(), tables, out);
      }
      tables.finish();
    }
  }

  private void shred(RecordCursor sorted, ShreddedFiles tables, ShardFlush out) throws IOException {
    boolean spansRuns = plan.dedup().contains(DedupStep.RUNS);
    StreamMemory memory =
        new StreamMemory(
            out.memory() == null && spansRuns ? fromLastRun(out) : out.memory(),
            plan.nowMillis(),
            plan.memory());
    Deduplicator deduplicator =
        new Deduplicator(
            plan.dedup(),
            plan.dedup().isEmpty() ? Deduplicator.Memory.NONE : memory,
            line -> {
              tables.shred(line);
              out.tally().count(EnrichSummary.SHREDDED, 1);
            });
    deduplicator.run(sorted);
    EnrichSummary.count(deduplicator, out.tally());
    byte[] stored = memory.toBytes();
    out.remember(stored);
    if (memory.overflowed()) {
      out.tally()
          .warn(
              String.format(
                  Locale.ROOT,
                  "A stream remembers its latest %,d events, which is less than --dedupMemory asks. Copies further apart are shredded again.",
                  SHARDS * StreamMemory.MOST_EVENTS));
    }
    if (out.isLast() && spansRuns) {
      try (RecordWriter file = StateFiles.create(out.stage(memoryPath(out.staging().run(), out)))) {
        file.add(stored, 0, stored.length);
      }
    }
  }

  private static byte @Nullable [] fromLastRun(ShardFlush out) throws IOException {
    String path = out.staging().resolve(memoryPath(out.staging().run() - 1, out));
    List<byte[]> records = new ArrayList<>();
    if (Storage.of(path).find(path).isPresent()) {
      StateFiles.read(path, record -> records.add(record.decoder().readRaw(record.length())));
    }
    return records.isEmpty() ? null : records.get(0);
  }

  private static String memoryPath(int run, ShardFlush out) {
    return StreamFolder.statePath(run, "seen-" + out.shard() + ".state");
  }

  private static Encoder newBlock() {
    Encoder block = new Encoder();
    block.writeByte(VERSION);
    return block;
  }
}
