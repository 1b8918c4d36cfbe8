package dev.footfall.snowplow.internal.chain;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import java.io.Serializable;
import java.util.UUID;
import org.apache.beam.sdk.util.SerializableSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Something that each process loads for itself, once, and that its threads share. Only the way to
 * load it is serialized. A new instance loads anew, as files may change between two runs.
 *
 * @param <T> what is loaded
 */
public final class PerProcess<T> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Cache<UUID, Object> LOADED =
      CacheBuilder.newBuilder().maximumSize(8).build();

  private final UUID identity = UUID.randomUUID();
  private final SerializableSupplier<T> loader;
  private transient volatile @Nullable T value;

  public PerProcess(SerializableSupplier<T> loader) {
    this.loader = loader;
  }

  @SuppressWarnings("unchecked") // Only copies of this instance have its identity.
  public T get() {
    T known = value;
    if (known == null) {
      known = (T) LOADED.asMap().computeIfAbsent(identity, unused -> loader.get());
      value = known;
    }
    return known;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PerProcess<?> that && identity.equals(that.identity);
  }

  @Override
  public int hashCode() {
    return identity.hashCode();
  }
}
