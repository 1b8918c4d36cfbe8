package dev.footfall.snowplow.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.footfall.source.UnusableInputException;
import java.io.Closeable;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** One worker thread's connections to the output topics. Delivery is at least once. */
final class Producers implements Closeable {
  private final Map<String, Open> byTable = new HashMap<>();
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  private record Open(String topic, KafkaProducer<byte[], byte[]> producer, int largestValue) {}

  Producers(Map<String, OutputTopic> topics) {
    topics.forEach(
        (table, topic) ->
            byTable.put(table, new Open(topic.name(), topic.open(), topic.largestValue())));
  }

  boolean takes(String table) {
    return byTable.containsKey(table);
  }

  int largestValue(String table) {
    return requireNonNull(byTable.get(table)).largestValue();
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
  void send(String table, @Nullable String key, byte[] value) {
    throwIfFailed();
    Open open = requireNonNull(byTable.get(table));
    open.producer()
        .send(
            new ProducerRecord<>(open.topic(), key == null ? null : key.getBytes(UTF_8), value),
            (where, error) -> failure.compareAndSet(null, error));
  }

  /** Returns once the brokers have everything that was sent. */
  void flush() {
    byTable.values().forEach(open -> open.producer().flush());
    throwIfFailed();
  }

  @Override
  public void close() {
    byTable.values().forEach(open -> open.producer().close(Duration.ZERO));
  }

  private void throwIfFailed() {
    Exception error = failure.get();
    if (error instanceof RecordTooLargeException) {
      throw new UnusableInputException(
          "An output topic refused a record as too large. Set max.request.size in --kafkaConfig to the topic's max.message.bytes.",
          error);
    } else if (error != null) {
      throw new KafkaException("An output topic did not take a record", error);
    }
  }
}
