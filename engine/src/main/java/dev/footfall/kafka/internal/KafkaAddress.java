package dev.footfall.kafka.internal;

import dev.footfall.source.UnusableInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A topic as users write it: {@code kafka://host:port[,host:port]/topic}. */
public record KafkaAddress(String servers, String topic) {
  private static final String SCHEME = "kafka://";
  private static final String SERVER = "[^/@,\\s]+:\\d{1,5}";
  private static final Pattern ADDRESS =
      Pattern.compile(SCHEME + "(" + SERVER + "(?:," + SERVER + ")*)/([\\w.-]{1,249})/?");

  /** Whether a flag's value is meant as a topic. */
  public static boolean isMeant(String text) {
    return text.startsWith(SCHEME);
  }

  /** Reads a flag's value. A wrong one is not quoted, as it may hold a password. */
  public static KafkaAddress parse(String flag, String text) {
    Matcher address = ADDRESS.matcher(text);
    if (!address.matches()) {
      throw new UnusableInputException(
          "Write --"
              + flag
              + " as kafka://host:port/topic. A user and password go in --kafkaConfig=FILE.");
    }
    return new KafkaAddress(address.group(1), address.group(2));
  }
}
