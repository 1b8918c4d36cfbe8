package dev.footfall.kafka.internal;

import java.util.Arrays;
import org.apache.kafka.common.serialization.Deserializer;
import org.jspecify.annotations.Nullable;

/**
 * A record's bytes, less the zero and the four-byte schema id that a Schema Registry's serializer
 * puts before JSON. Its Avro and Protobuf are left whole, for the rejects.
 */
final class RecordValues implements Deserializer<byte[]> {
  private static final int PREFIX_BYTES = 5;

  @Override
  public byte @Nullable [] deserialize(String topic, byte @Nullable [] value) {
    return value != null
            && value.length > PREFIX_BYTES
            && value[0] == 0
            && value[PREFIX_BYTES] == '{'
        ? Arrays.copyOfRange(value, PREFIX_BYTES, value.length)
        : value;
  }
}
