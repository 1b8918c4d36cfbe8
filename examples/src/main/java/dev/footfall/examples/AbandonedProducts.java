package dev.footfall.examples;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A rule of one's own: the last product that a visitor viewed, if a day passes with no order. */
public record AbandonedProducts() implements Rule {
  /** The ids of the products, once for each time that one is left. */
  public static final Outlet<String> PRODUCTS = new Outlet<>("abandoned", new TextCodec());

  private static final long PATIENCE_MICROS = TimeUnit.DAYS.toMicros(1);

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(PRODUCTS);
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new Waiting(out);
  }

  private static final class Waiting implements Fold {
    private final Emitter out;
    private @Nullable String product;
    private long deadline = END;

    Waiting(Emitter out) {
      this.out = out;
    }

    @Override
    public void add(Event event) {
      // Expiry goes by event time, so the answer is the same in a batch and in a stream.
      advanceTo(event.timeMicros());
      if (event.kind() == EventKind.CONVERSION) {
        forget();
      } else if (event.kind() == EventKind.PRODUCT_VIEW && event.productId() != null) {
        product = event.productId();
        deadline = event.timeMicros() + PATIENCE_MICROS;
      }
      out.pass(event);
    }

    @Override
    public void advanceTo(long time) {
      if (product != null && deadline <= time) {
        out.emit(PRODUCTS, product);
        forget();
      }
    }

    private void forget() {
      product = null;
      deadline = END;
    }

    @Override
    public long deadline() {
      return deadline;
    }

    @Override
    public void save(Encoder state) {
      state.writeString(product);
      state.writeLong(deadline);
    }

    @Override
    public void restore(Decoder state, int version) {
      product = state.readNullableString();
      deadline = state.readLong();
    }
  }

  private record TextCodec() implements Codec<String> {
    @Override
    public void encode(String text, Encoder out) {
      out.writeString(text);
    }

    @Override
    public String decode(Decoder in) {
      return in.readString();
    }
  }
}
