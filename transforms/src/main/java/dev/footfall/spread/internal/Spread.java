package dev.footfall.spread.internal;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.math.IntMath;
import dev.footfall.shuffle.internal.Buckets;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.List;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.io.BoundedSource;
import org.apache.beam.sdk.io.Read;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;

/**
 * Makes a collection of work items, one to a split, which workers take as they come free. {@code
 * Create} and a reshuffle would deal them out up front, blind to their sizes.
 *
 * @param <T> the type of the items
 */
public final class Spread<T extends Serializable> extends PTransform<PBegin, PCollection<T>> {
  private static final long serialVersionUID = 1;

  private final transient Items<T> items;

  private Spread(Items<T> items) {
    this.items = items;
  }

  /** Give the largest items first, so that no worker is left with one at the end. */
  public static <T extends Serializable> Spread<T> of(Class<T> type, List<? extends T> items) {
    return new Spread<>(
        new Items<>(
            type,
            items.stream()
                .map(SerializableUtils::serializeToByteArray)
                .collect(toImmutableList())));
  }

  @Override
  public PCollection<T> expand(PBegin begin) {
    return begin.apply("Items", Read.from(items));
  }

  private static final class Items<T extends Serializable> extends BoundedSource<T> {
    private static final long serialVersionUID = 1;

    /** Runners only ask for splits of a source that looks large enough. */
    private static final long NOMINAL_BYTES = 1 << 26;

    /** On the direct runner, where each split has a fixed cost. */
    private static final int SPLITS_A_CORE = 32;

    private final Class<T> type;

    /** Serialized once, since the direct runner copies the whole source for each of its splits. */
    private final ImmutableList<byte[]> items;

    Items(Class<T> type, ImmutableList<byte[]> items) {
      this.type = type;
      this.items = items;
    }

    @Override
    public List<? extends BoundedSource<T>> split(long desiredBytes, PipelineOptions options) {
      int most =
          Buckets.isDirect(options) ? SPLITS_A_CORE * Buckets.workers(options) : items.size();
      int perSplit = items.size() <= most ? 1 : IntMath.divide(items.size(), most, RoundingMode.UP);
      return items.isEmpty()
          ? List.of(this)
          : Lists.partition(items, perSplit).stream()
              .map(some -> new Items<>(type, ImmutableList.copyOf(some)))
              .toList();
    }

    @Override
    public long getEstimatedSizeBytes(PipelineOptions options) {
      return items.size() * NOMINAL_BYTES;
    }

    @Override
    public Coder<T> getOutputCoder() {
      return SerializableCoder.of(type);
    }

    @Override
    public BoundedReader<T> createReader(PipelineOptions options) {
      return new BoundedReader<>() {
        private int index;

        @Override
        public boolean start() {
          return !items.isEmpty();
        }

        @Override
        public boolean advance() {
          return ++index < items.size();
        }

        @Override
        public T getCurrent() {
          return type.cast(SerializableUtils.deserializeFromByteArray(items.get(index), "an item"));
        }

        @Override
        public BoundedSource<T> getCurrentSource() {
          return Items.this;
        }

        @Override
        public void close() {
          // Nothing is open.
        }
      };
    }
  }
}
