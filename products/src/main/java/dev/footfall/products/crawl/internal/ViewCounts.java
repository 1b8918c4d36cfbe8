package dev.footfall.products.crawl.internal;

import com.github.luben.zstd.Zstd;
import com.google.common.collect.Multiset;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.sort.internal.Block;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.ObjLongConsumer;
import org.jspecify.annotations.Nullable;

/** Counts of views, packed: every day's events name most of the catalogue again. */
final class ViewCounts implements Note {
  private static final long serialVersionUID = 1;

  private final byte[] packed;

  ViewCounts(Multiset<View> views) {
    Encoder out = new Encoder();
    views.forEachEntry(
        (view, count) -> {
          view.encode(out);
          out.writeLong(count);
        });
    this.packed = Zstd.compress(out.toByteArray());
  }

  void forEach(ObjLongConsumer<View> action) throws IOException {
    byte[] bytes = Block.decompress(packed);
    for (Decoder in = new Decoder(bytes); in.position() < bytes.length; ) {
      action.accept(View.decode(in), in.readLong());
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ViewCounts that && Arrays.equals(packed, that.packed);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(packed);
  }
}
