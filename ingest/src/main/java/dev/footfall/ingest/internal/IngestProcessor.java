package dev.footfall.ingest.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.event.internal.Micros;
import dev.footfall.ingest.lake.internal.Outbox;
import dev.footfall.ingest.message.internal.Message;
import dev.footfall.kafka.internal.PartitionRange;
import dev.footfall.kafka.internal.RecordBatch;
import dev.footfall.kafka.internal.RecordProbe;
import dev.footfall.recordstream.internal.RecordJob;
import dev.footfall.recordstream.internal.RecordProcessor;
import dev.footfall.recordstream.internal.ShardFlush;
import dev.footfall.sort.internal.Block;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.stream.internal.StreamFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/** The steps of {@code ingest} on a topic. */
public final class IngestProcessor
    implements RecordProcessor.Splitter, RecordProcessor.Stager, RecordProcessor.Delivery {
  private static final long serialVersionUID = 1;

  private final IngestPlan plan;
  private transient @Nullable Converter converter;
  private transient List<Block> blocks = List.of();

  private IngestProcessor(IngestPlan plan) {
    this.plan = plan;
  }

  /** With a number of writers for a new run, or null for the default. */
  public static RecordProcessor of(IngestPlan plan, @Nullable Integer writers, boolean rebuild) {
    IngestProcessor steps = new IngestProcessor(plan);
    return new RecordProcessor(
        IngestPlan.COMMAND, plan.flags(), writers, rebuild, steps, steps, steps);
  }

  @Override
  public void open(RecordJob job, PipelineOptions options) throws IOException {
    converter = new Converter(plan);
    blocks = Stream.generate(Block::new).limit(job.shards()).toList();
  }

  @Override
  public RecordProbe probe() throws IOException {
    return new MessageProbe(plan);
  }

  @Override
  public void split(RecordBatch records, RecordProcessor.Shards out) throws IOException {
    String source = PartitionRange.label(records.partition());
    long now = Instant.now().toEpochMilli();
    Converter.Batch batch =
        requireNonNull(converter)
            .batch(
                out.count(),
                out.tally(),
                (writer, chunk) -> blocks.get(writer).add(chunk.array(), 0, chunk.size()));
    for (RecordBatch.Entry record : records.entries()) {
      byte[] value = record.value();
      long stamp = record.timestampMillis();
      batch.add(
          new Message(
              source,
              record.offset(),
              value,
              value == null ? 0 : value.length,
              record.headers(),
              stamp < 0 || stamp > Micros.LATEST / 1_000 ? now : stamp));
    }
    batch.end();
    for (int writer = 0; writer < blocks.size(); writer++) {
      ByteBuffer block = blocks.get(writer).drain();
      if (block.hasRemaining()) {
        byte[] bytes = new byte[block.remaining()];
        block.get(bytes);
        out.send(writer, bytes);
      }
    }
  }

  @Override
  public void stage(Iterable<byte[]> waiting, ShardFlush out) throws IOException {
    try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      for (byte[] block : waiting) {
        sorter.addBlock(block);
      }
      LakeFileWriter.write(plan, sorter.sorted(), out);
    }
  }

  @Override
  public void published(StreamFolder folder) throws IOException {
    Worker.of(plan).uploader().call();
  }

  @Override
  public void withdraw(StreamFolder folder, List<String> files) throws IOException {
    new Outbox(folder).withdraw(files);
  }

  @Override
  public List<String> troubles(StreamFolder folder) throws IOException {
    return new Outbox(folder)
        .notes().stream()
            .map(
                note ->
                    "The lake of "
                        + note.tenant()
                        + " takes no files, so they are parked and will be tried again. "
                        + note.reason())
            .toList();
  }
}
