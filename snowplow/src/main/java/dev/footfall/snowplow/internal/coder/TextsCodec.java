package dev.footfall.snowplow.internal.coder;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.stream.Stream;

/**
 * Encodes a record whose components are all strings, in their order.
 *
 * @param <T> the record
 */
record TextsCodec<T extends Record>(Class<T> type) implements Codec<T> {
  @Override
  public void encode(T value, Encoder out) {
    try {
      for (RecordComponent text : type.getRecordComponents()) {
        out.writeString((String) text.getAccessor().invoke(value));
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public T decode(Decoder in) {
    try {
      Constructor<?> only = type.getConstructors()[0];
      return type.cast(
          only.newInstance(
              Stream.generate(in::readString).limit(only.getParameterCount()).toArray()));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
