package dev.footfall.stage.internal;

import com.google.common.collect.Multimap;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.KeptKey;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.folder.internal.Checkpoint;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.ExternalSorter;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.table.internal.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOBiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads the files of a run's state, of either version, as today's records. */
public final class KeptState {
  private KeptState() {}

  /** The records of a file of keys, in no order. */
  public static RecordSource keys(String path) {
    return handler ->
        StateFiles.read(
            path,
            record -> {
              if (Records.isOfAKey(record)) {
                handler.accept(record);
              } else {
                StreamStateV1.convertBucket(record, handler);
              }
            });
  }

  /** The records of a state's sums. */
  public static List<RecordSource> sums(Checkpoint state, Staging folder) {
    String path = state.totalsFile();
    return path == null ? List.of() : List.of(sums(folder.resolve(path)));
  }

  /** The records of a file of sums. */
  public static RecordSource sums(String path) {
    return handler ->
        StateFiles.readVersioned(
            path,
            (record, version) -> {
              if (version == 1 && path.endsWith("/days.state")) {
                StreamStateV1.days(record).forEach(handler);
              } else {
                handler.accept(record);
              }
            });
  }

  /** Shows all that a file of keys holds, a key at a time. */
  public static void forEachKey(String path, IOBiConsumer<KeptKey, @Nullable KeyState> handler)
      throws IOException {
    try (ExternalSorter sorter = new ExternalSorter(ExternalSorter.budgetPerCore())) {
      keys(path).forEach(sorter::add);
      RecordCursor sorted = sorter.sorted();
      for (boolean more = sorted.next(); more; ) {
        FoldKey stage = Records.stageOf(sorted);
        Visitor key = Visitor.CODEC.decode(Records.afterHash(sorted));
        KeyState state = null;
        List<Event> events = new ArrayList<>();
        for (; more; more = sorted.next()) {
          Decoder in = Records.afterHash(sorted);
          if (!Visitor.CODEC.decode(in).equals(key)) {
            break;
          } else if (in.readByte() == Records.STATE) {
            state = KeyState.decode(in, sorted.offset() + sorted.length());
          } else {
            events.add(Records.readEvent(stage, key, in));
          }
        }
        handler.accept(new KeptKey(key, state == null ? null : state.rules(), events), state);
      }
    }
  }

  /** Adds, by visitor, what a file of the stage by order hands on from past its horizons. */
  public static void addOpenOrders(
      String path, List<Rule> rules, Horizons horizons, Multimap<Visitor, Event> rows)
      throws IOException {
    forEachKey(
        path,
        (kept, state) -> {
          if (!kept.events().isEmpty()) {
            RuleChain chain =
                RuleChain.withoutResults(
                    rules, kept.key(), event -> rows.put(event.visitor(), event));
            kept.replay(chain, horizons.of(kept.key().account()));
            chain.advanceTo(Fold.END);
          }
        });
  }

  /** Writes a key as {@link #forEachKey} gives it. */
  public static void write(
      FoldKey stage, Visitor key, @Nullable KeyState state, List<Event> events, RecordWriter out)
      throws IOException {
    Encoder record = new Encoder();
    if (state != null) {
      Records.writeKey(stage, key, record);
      out.add(Records.state(record.toByteArray(), state));
    }
    for (Event event : events) {
      Records.writeKey(stage, key, record);
      Records.writeEvent(stage, event, /* provisional= */ false, record);
      out.add(record);
    }
  }

  /** A key's state without what its rules hold of some visitors and users; null if that was all. */
  public static @Nullable KeyState erase(
      List<Rule> rules, Visitor key, KeyState state, Erasure erased) {
    RuleChain chain = RuleChain.withoutResults(rules, key, event -> {});
    chain.restore(new Decoder(state.rules()));
    chain.erase(erased);
    if (chain.deadline() == Fold.END && state.openDuplicates() == 0) {
      return null;
    }
    Encoder left = new Encoder();
    chain.save(left);
    return new KeyState(
        state.wake(), state.quiet(), state.openDuplicates(), left.toByteArray(), List.of());
  }

  /** A key's rules as they were saved, to look at. What they emit goes nowhere. */
  public static RuleChain restore(List<Rule> rules, Visitor key, KeyState state) {
    RuleChain chain = RuleChain.withoutResults(rules, key, event -> {});
    chain.restoreKnown(new Decoder(state.rules()));
    return chain;
  }
}
