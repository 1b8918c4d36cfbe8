package dev.footfall.testing.internal.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.footfall.testing.Row;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * Publishes records to a Kafka topic. Needs the optional dependency {@code kafka-clients}, and
 * throws its {@link KafkaException}.
 */
public final class TopicWriter implements AutoCloseable {
  private static final int PATIENCE_MILLIS = 15_000;

  private final String topic;
  private final KafkaProducer<byte[], byte[]> producer;
  private final AtomicReference<@Nullable Exception> failure = new AtomicReference<>();

  private TopicWriter(String topic, Map<String, Object> settings) {
    this.topic = topic;
    this.producer =
        new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** Opens a topic, and creates it with some partitions if it does not exist. */
  public static TopicWriter open(Map<String, Object> client, String topic, int partitions) {
    Map<String, Object> settings = new HashMap<>(client);
    settings.putIfAbsent("request.timeout.ms", PATIENCE_MILLIS);
    settings.putIfAbsent("default.api.timeout.ms", PATIENCE_MILLIS);
    try (Admin admin = Admin.create(settings)) {
      if (!await(admin.listTopics().names()).contains(topic)) {
        await(
            admin
                .createTopics(
                    List.of(new NewTopic(topic, Optional.of(partitions), Optional.empty())))
                .all());
      }
    }
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 20);
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
    // A new topic may refuse a first batch and take the second, which would stall the producer.
    settings.putIfAbsent(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    return new TopicWriter(topic, settings);
  }

  /** Sends rows in order, keyed by visitor, and waits until the broker has them. */
  public void send(Iterable<Row> rows, Function<Row, byte[]> encoder) {
    for (Row row : rows) {
      String visitor = row.get(row.source() == Row.Source.ADOBE ? "post_visid_low" : "visitor_id");
      send(
          new ProducerRecord<>(
              topic, requireNonNullElse(visitor, "").getBytes(UTF_8), encoder.apply(row)));
    }
    flush();
  }

  /** Sends values, which may be null, to one partition, and waits until the broker has them. */
  public void sendTo(int partition, List<byte @Nullable []> values) {
    values.forEach(value -> send(new ProducerRecord<>(topic, partition, null, value)));
    flush();
  }

  /** Sends a value with headers to any partition, and does not wait. */
  public void send(byte @Nullable [] value, Map<String, String> headers) {
    ProducerRecord<byte[], byte[]> record = new ProducerRecord<>(topic, value);
    headers.forEach((name, text) -> record.headers().add(name, text.getBytes(UTF_8)));
    send(record);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback takes the outcome.
  private void send(ProducerRecord<byte[], byte[]> record) {
    throwIfFailed();
    producer.send(record, (where, error) -> failure.compareAndSet(null, error));
  }

  /** Waits until the broker has all that was sent. */
  public void flush() {
    producer.flush();
    throwIfFailed();
  }

  private void throwIfFailed() {
    Exception error = failure.get();
    if (error != null) {
      throw asKafkaException(error);
    }
  }

  static <T> T await(Future<T> answer) {
    try {
      return answer.get();
    } catch (ExecutionException e) {
      throw asKafkaException(requireNonNullElse(e.getCause(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException(e);
    }
  }

  private static KafkaException asKafkaException(Throwable error) {
    return error instanceof KafkaException known ? known : new KafkaException(error);
  }

  @Override
  public void close() {
    producer.close(Duration.ZERO);
  }
}
