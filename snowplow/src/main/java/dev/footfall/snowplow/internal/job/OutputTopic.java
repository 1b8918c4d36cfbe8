package dev.footfall.snowplow.internal.job;

import dev.footfall.kafka.internal.Brokers;
import dev.footfall.kafka.internal.Topics;
import dev.footfall.source.UnusableInputException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.jspecify.annotations.Nullable;

/**
 * A topic that takes one of the tables.
 *
 * @param configFile Kafka client properties, which each process reads for itself
 */
public record OutputTopic(String servers, String name, @Nullable String configFile)
    implements Serializable {
  private static final int USUAL_REQUEST_BYTES = 1 << 20;
  private static final int ROOM_FOR_FRAMING = 1 << 10;

  Brokers brokers() {
    return new Brokers(servers, configFile, null);
  }

  /** The most bytes in a value. */
  int largestValue() {
    return Integer.parseInt(
            brokers()
                .settings()
                .getOrDefault(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, USUAL_REQUEST_BYTES)
                .toString()
                .strip())
        - ROOM_FOR_FRAMING;
  }

  KafkaProducer<byte[], byte[]> open() {
    return open(Map.of());
  }

  /**
   * Refuses a topic that cannot be reached, or is missing on a cluster that does not create one.
   */
  void check() {
    try (Topics topics = new Topics(brokers());
        KafkaProducer<byte[], byte[]> producer =
            open(Map.of(ProducerConfig.MAX_BLOCK_MS_CONFIG, Brokers.PATIENCE.toMillis()))) {
      try {
        topics.partitions(List.of(name));
      } catch (UnusableInputException missing) {
        try {
          producer.partitionsFor(name);
        } catch (KafkaException notCreated) {
          throw missing;
        }
      }
    } catch (KafkaException e) {
      throw brokers().explain(e);
    }
  }

  private KafkaProducer<byte[], byte[]> open(Map<String, Object> more) {
    Map<String, Object> settings = brokers().settings();
    settings.putIfAbsent(ProducerConfig.LINGER_MS_CONFIG, 20);
    settings.putIfAbsent(ProducerConfig.BATCH_SIZE_CONFIG, 256 << 10);
    settings.putIfAbsent(ProducerConfig.MAX_IN_FLIGHT_REQUESTS_PER_CONNECTION, 1);
    settings.put(ProducerConfig.ACKS_CONFIG, "all");
    settings.remove(ProducerConfig.TRANSACTIONAL_ID_CONFIG);
    settings.putAll(more);
    return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
  }
}
