package dev.footfall.kafka.internal;

import dev.footfall.codec.CodecCoder;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.ListCoder;
import org.apache.beam.sdk.io.UnboundedSource;
import org.apache.beam.sdk.options.PipelineOptions;
import org.jspecify.annotations.Nullable;

/**
 * A run's topics, a poll to an element. A split is a number and not a list of partitions, as {@code
 * KafkaIO}'s is, since a restored job does not split again and a topic may grow. Checkpoints hold
 * it, so its name and fields must stay.
 */
final class TopicSource extends UnboundedSource<List<RecordBatch>, ReaderMark> {
  private static final long serialVersionUID = 1;

  private final ReadPlan.Source source;
  private final int reader;

  /** Before it is split, the most that there may be. */
  private final int readers;

  TopicSource(ReadPlan.Source source, int reader, int readers) {
    this.source = source;
    this.reader = reader;
    this.readers = readers;
  }

  @Override
  public List<TopicSource> split(int desired, PipelineOptions options) {
    int count = Math.min(desired, readers);
    return IntStream.range(0, count).mapToObj(i -> new TopicSource(source, i, count)).toList();
  }

  @Override
  public UnboundedReader<List<RecordBatch>> createReader(
      PipelineOptions options, @Nullable ReaderMark restored) throws IOException {
    S3Clients.configure(options);
    ReadPlan plan = source.reading();
    ReaderMark from = restored == null ? ReaderMark.START : restored;
    return new TopicReader(
        this, from, () -> new TopicShare(plan, id -> plan.isReadBy(id, reader, readers), from));
  }

  @Override
  public Coder<ReaderMark> getCheckpointMarkCoder() {
    return CodecCoder.of(ReaderMark.CODEC);
  }

  @Override
  public Coder<List<RecordBatch>> getOutputCoder() {
    return ListCoder.of(CodecCoder.of(RecordBatch.CODEC));
  }
}
