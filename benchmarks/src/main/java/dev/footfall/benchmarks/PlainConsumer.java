package dev.footfall.benchmarks;

import dev.footfall.event.Event;
import dev.footfall.kafka.internal.RecordFormat;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The floor of a stream's time: Kafka's own consumer and Footfall's parser, with no Beam. */
public final class PlainConsumer implements RowSink {
  private long rows;

  private PlainConsumer() {}

  /** Takes the servers, the topic, the header file and how many rows to read. */
  public static void main(String[] args) throws IOException {
    PlainConsumer sink = new PlainConsumer();
    RecordFormat.Parser parser = RecordFormat.of(Map.of("header", args[2])).parser(sink);
    Map<String, Object> settings =
        Map.of(
            "bootstrap.servers",
            args[0],
            "auto.offset.reset",
            "earliest",
            "max.poll.records",
            5_000);
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      consumer.assign(
          consumer.partitionsFor(args[1]).stream()
              .map(partition -> new TopicPartition(args[1], partition.partition()))
              .toList());
      while (sink.rows < Long.parseLong(args[3])) {
        consumer
            .poll(Duration.ofSeconds(1))
            .forEach(record -> parser.parse(record.offset(), record.value()));
      }
    }
  }

  @Override
  public void event(Event event, RawRow row) {
    rows++;
  }

  @Override
  public void exclude(String reason) {
    rows++;
  }

  @Override
  public void reject(RawRow row, RejectReason reason, String detail) {
    throw new BenchmarkFailure("A generated hit was rejected: " + detail);
  }

  @Override
  public void warn(String message) {
    System.err.println(message);
  }
}
