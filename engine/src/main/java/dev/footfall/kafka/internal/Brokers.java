package dev.footfall.kafka.internal;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Kafka cluster. Only the settings file's path travels with a job: each process
 * reads the file for itself, so its secrets are in no option, checkpoint or manifest.
 *
 * @param servers {@code host:port}, with commas between
 * @param configFile Kafka client properties
 * @param group the consumer group that is told how far the stream has come
 */
public record Brokers(String servers, @Nullable String configFile, @Nullable String group) {
  /** How long a command waits for an answer before it gives up. */
  public static final Duration PATIENCE = Duration.ofSeconds(15);

  private static final int RECORDS_IN_A_POLL = 5_000;

  /** The settings that every client has: the file's, and the servers. */
  public Map<String, Object> settings() {
    Map<String, Object> settings = new HashMap<>();
    settings.put(ConsumerConfig.ENABLE_METRICS_PUSH_CONFIG, "false");
    if (configFile != null) {
      Properties file = new Properties();
      try (InputStream in = Storage.of(configFile).open(configFile)) {
        file.load(in);
      } catch (IOException | IllegalArgumentException e) {
        throw new UnusableInputException(
            "Cannot read --kafkaConfig="
                + configFile
                + ". It must be a Java properties file, at that path on every worker.",
            e);
      }
      file.stringPropertyNames().forEach(name -> settings.put(name, file.getProperty(name)));
    }
    settings.put(ConsumerConfig.BOOTSTRAP_SERVERS_CONFIG, servers);
    return settings;
  }

  /** The consumer group: the flag's, or else the file's. */
  public Optional<String> groupId() {
    return Optional.ofNullable(
        group != null ? group : (String) settings().get(ConsumerConfig.GROUP_ID_CONFIG));
  }

  /** For a consumer in no group, which never skips a record or creates a topic. */
  Map<String, Object> consumerSettings() {
    Map<String, Object> settings = settings();
    settings.putIfAbsent(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
    settings.putIfAbsent(ConsumerConfig.MAX_POLL_RECORDS_CONFIG, RECORDS_IN_A_POLL);
    settings.put(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, false);
    settings.put(ConsumerConfig.AUTO_OFFSET_RESET_CONFIG, "none");
    settings.put(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, false);
    settings.remove(ConsumerConfig.GROUP_ID_CONFIG);
    return settings;
  }

  /** A consumer for short questions. */
  KafkaConsumer<byte[], byte[]> open(@Nullable String groupId) {
    Map<String, Object> settings = consumerSettings();
    settings.put(ConsumerConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, (int) PATIENCE.toMillis());
    settings.put(ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG, 20);
    if (groupId != null) {
      settings.put(ConsumerConfig.GROUP_ID_CONFIG, groupId);
    }
    try {
      return new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new RecordValues());
    } catch (KafkaException e) {
      throw explain(e);
    }
  }

  /** Tells the consumer group, if there is one, each partition's next offset. */
  public void commit(Map<TopicPartition, Long> offsets) {
    Optional<String> id = groupId();
    if (id.isPresent()) {
      try (KafkaConsumer<byte[], byte[]> consumer = open(id.get())) {
        consumer.commitSync(Maps.transformValues(offsets, OffsetAndMetadata::new));
      }
    }
  }

  /** What to tell the user of a client's failure. */
  public UnusableInputException explain(KafkaException failure) {
    Throwable root = Throwables.getRootCause(failure);
    String reason = String.valueOf(root.getMessage()).replaceFirst("\\.$", "");
    String message;
    if (root instanceof TimeoutException) {
      message =
          "No Kafka broker answered at %s in %d seconds. Check the address; a listener with TLS or SASL needs --kafkaConfig=FILE."
              .formatted(servers, PATIENCE.toSeconds());
    } else if (failure instanceof AuthenticationException
        || failure instanceof AuthorizationException) {
      message =
          "Kafka at %s refused the connection (%s). Check --kafkaConfig and the user's rights."
              .formatted(servers, reason);
    } else if (root instanceof IllegalArgumentException
        || root instanceof javax.security.auth.login.LoginException) {
      // The parser's own message quotes words of the setting, which may be the password.
      message =
          "The login in --kafkaConfig cannot be used. Check sasl.mechanism and sasl.jaas.config; FOOTFALL_CLASSPATH adds the jar of a login module.";
    } else {
      message =
          "Cannot use Kafka at %s (%s). Check the address and --kafkaConfig."
              .formatted(servers, reason);
    }
    return new UnusableInputException(message);
  }
}
