package dev.footfall.dedup.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Outlet;
import dev.footfall.fold.Rule;
import it.unimi.dsi.fastutil.longs.Long2LongLinkedOpenHashMap;
import java.util.List;

/** Drops copies of events that have an id, and numbers identical events that have none. */
public record DedupRule(long window) implements Rule {
  @Override
  public String name() {
    return "dedup";
  }

  @Override
  public List<Outlet<?>> outlets() {
    return List.of(Deduplicate.DUPLICATES);
  }

  @Override
  public Fold start(Visitor visitor, Emitter out) {
    return new DedupFold(window, out);
  }

  private static final class DedupFold implements Fold {
    private final long window;
    private final Emitter out;

    /** When each fingerprint's window began, in the order in which they were kept. */
    private final Long2LongLinkedOpenHashMap kept = new Long2LongLinkedOpenHashMap(6);

    /** When the first of those ends. */
    private long oldestExpiry = END;

    // Identical events are next to each other, so the latest one with no id is enough.
    private int twins;
    private long twinTime;
    private long twinFingerprint;

    DedupFold(long window, Emitter out) {
      this.window = window;
      this.out = out;
    }

    @Override
    public void add(Event event) {
      advanceTo(event.timeMicros());
      long fingerprint = event.fingerprint();
      if (event.eventId() == null) {
        twins = fingerprint == twinFingerprint ? twins + 1 : 1;
        twinTime = event.timeMicros();
        twinFingerprint = fingerprint;
        out.pass(twins == 1 ? event : event.asCopy(twins - 1));
      } else if (kept.getOrDefault(fingerprint, Long.MIN_VALUE) >= event.timeMicros() - window) {
        out.emit(Deduplicate.DUPLICATES, event);
      } else {
        // A longer window is one that begins later. It may keep expired ones behind it for a while.
        long delay = event.mayBeResent() ? Math.max(0, Micros.DAY - window) : 0;
        boolean changesOldest = kept.isEmpty() || kept.firstLongKey() == fingerprint;
        kept.putAndMoveToLast(fingerprint, event.timeMicros() + delay);
        if (changesOldest) {
          findOldest();
        }
        out.pass(event);
      }
    }

    @Override
    public void advanceTo(long time) {
      while (oldestExpiry < time) {
        kept.removeFirstLong();
        findOldest();
      }
      if (twinTime < time) {
        twins = 0;
      }
    }

    @Override
    public long deadline() {
      return Math.min(kept.isEmpty() ? END : oldestExpiry + 1, twins == 0 ? END : twinTime + 1);
    }

    @Override
    public void save(Encoder state) {
      state.writeList(
          kept.long2LongEntrySet(),
          entry -> {
            state.writeFixedLong(entry.getLongKey());
            state.writeLong(entry.getLongValue());
          });
      state.writeLong(twins);
      if (twins > 0) {
        state.writeLong(twinTime);
        state.writeFixedLong(twinFingerprint);
      }
    }

    @Override
    public void restore(Decoder state, int version) {
      for (int left = state.readInt(); left > 0; left--) {
        kept.put(state.readFixedLong(), state.readLong());
      }
      findOldest();
      twins = state.readInt();
      if (twins > 0) {
        twinTime = state.readLong();
        twinFingerprint = state.readFixedLong();
      }
    }

    private void findOldest() {
      oldestExpiry = kept.isEmpty() ? END : kept.get(kept.firstLongKey()) + window;
    }
  }
}
