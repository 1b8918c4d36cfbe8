package dev.footfall.order.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One visitor's order under an order id. */
final class Claim {
  /** More senders of copies than this are not remembered, but their copies are still found. */
  private static final int MOST_COPIERS = 10;

  final @Nullable String visitorId;
  final OrderRecord record;

  /** The others who have sent this same order. */
  final List<@Nullable String> copiers = new ArrayList<>(0);

  @Nullable String userId;

  /** Whether it began beside another, and is yet to be reported if they turn out to differ. */
  boolean isContested;

  Claim(@Nullable String visitorId, OrderRecord record) {
    this.visitorId = visitorId;
    this.record = record;
  }

  void addCopier(@Nullable String sender) {
    if (copiers.size() < MOST_COPIERS && !copiers.contains(sender)) {
      copiers.add(sender);
    }
  }

  void save(Encoder out) {
    out.writeString(visitorId);
    record.save(out);
    out.writeList(copiers, out::writeString);
    out.writeString(userId);
    out.writeBoolean(isContested);
  }

  static Claim restore(Decoder in) {
    Claim claim = new Claim(in.readNullableString(), OrderRecord.restore(in));
    claim.copiers.addAll(in.<@Nullable String>readList(Decoder::readNullableString));
    claim.userId = in.readNullableString();
    claim.isContested = in.readBoolean();
    return claim;
  }
}
