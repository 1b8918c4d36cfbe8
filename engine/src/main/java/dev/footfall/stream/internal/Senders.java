package dev.footfall.stream.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import java.util.Map;
import java.util.TreeMap;

/** How far the buckets of the stage before have come, as far as one bucket has heard from them. */
final class Senders {
  private final Map<Integer, Sender> senders = new TreeMap<>();

  private static final class Sender {
    /** The handoffs that came before their turn, by number. */
    final Map<Long, Long> early = new TreeMap<>();

    long taken;
    long through = Micros.EARLIEST;
    boolean hasEnded;
  }

  void add(Handoff handoff) {
    if (handoff.sender() == Handoff.READER) {
      return;
    }
    Sender sender = senders.computeIfAbsent(handoff.sender(), first -> new Sender());
    sender.early.put(handoff.number(), handoff.through());
    while (sender.early.containsKey(sender.taken + 1)) {
      long through = requireNonNull(sender.early.remove(++sender.taken));
      sender.hasEnded = through == Fold.END;
      // What an ended sender adds past its last time is provisional, and must wait for the end.
      sender.through = sender.hasEnded ? sender.through : through;
    }
  }

  /** The time that all of so many senders have folded to. */
  long through(int count) {
    return senders.size() < count
        ? Micros.EARLIEST
        : senders.values().stream().mapToLong(sender -> sender.through).min().orElse(Fold.END);
  }

  boolean haveEnded(int count) {
    return senders.values().stream().filter(sender -> sender.hasEnded).count() == count;
  }

  void encode(Encoder out) {
    out.writeList(
        senders.entrySet(),
        entry -> {
          Sender sender = entry.getValue();
          out.writeLong(entry.getKey());
          out.writeLong(sender.taken);
          out.writeLong(sender.through);
          out.writeBoolean(sender.hasEnded);
          out.writeList(
              sender.early.entrySet(),
              early -> {
                out.writeLong(early.getKey());
                out.writeLong(early.getValue());
              });
        });
  }

  void restore(Decoder in) {
    for (int left = in.readInt(); left > 0; left--) {
      Sender sender = new Sender();
      senders.put(in.readInt(), sender);
      sender.taken = in.readLong();
      sender.through = in.readLong();
      sender.hasEnded = in.readBoolean();
      for (int early = in.readInt(); early > 0; early--) {
        sender.early.put(in.readLong(), in.readLong());
      }
    }
  }
}
