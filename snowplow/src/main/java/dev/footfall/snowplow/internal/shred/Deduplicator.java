package dev.footfall.snowplow.internal.shred;

import static java.util.Objects.requireNonNull;

import dev.footfall.enriched.internal.EventColumn;
import dev.footfall.snowplow.internal.event.EventCells;
import dev.footfall.snowplow.internal.iglu.Entity;
import dev.footfall.snowplow.internal.iglu.Envelopes;
import dev.footfall.snowplow.internal.iglu.SchemaKey;
import dev.footfall.snowplow.internal.text.Jsons;
import dev.footfall.snowplow.internal.text.Uuids;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Drops and renames duplicates among sorted {@link DedupRecords}. It holds one event at most. */
public final class Deduplicator {
  private static final SchemaKey DUPLICATE = SchemaKey.of(SchemaKey.SNOWPLOW, "duplicate", "1-0-0");

  private final Set<DedupStep> steps;
  private final Memory memory;
  private final Consumer<String> kept;
  private DedupRecords.@Nullable Item previous;
  private DedupRecords.@Nullable Item held;
  private boolean idIsShared;
  private long survivorsOfId;
  private long repeated;
  private long remembered;
  private long renamed;

  /** What is known of events that are not among the records. */
  public interface Memory {
    /** Knows nothing, and keeps nothing. */
    Memory NONE = (id, fingerprint) -> true;

    /** Notes a pair, and says whether it is new. */
    boolean add(String id, String fingerprint);

    /** Whether an event that is already written has this id. */
    default boolean isTaken(String id) {
      return false;
    }
  }

  public Deduplicator(Set<DedupStep> steps, Memory memory, Consumer<String> kept) {
    this.steps = steps;
    this.memory = memory;
    this.kept = kept;
  }

  /** Goes through all the records. */
  public void run(RecordCursor sorted) throws IOException {
    while (sorted.next()) {
      add(DedupRecords.read(sorted.decoder()));
    }
    finish();
  }

  /** After the last {@link #add}. */
  public void finish() {
    release();
  }

  /** Copies of an event that is among the records. */
  public long repeated() {
    return repeated;
  }

  /** Events that were kept before. */
  public long remembered() {
    return remembered;
  }

  public long renamed() {
    return renamed;
  }

  /** Takes the next record, in order. */
  public void add(DedupRecords.Item item) {
    DedupRecords.Item before = previous;
    previous = item;
    boolean isSameId = before != null && before.id().equals(item.id());
    if (!isSameId) {
      release();
      survivorsOfId = 0;
      idIsShared = memory.isTaken(item.id());
    }
    if (item.line() == null) {
      return;
    }
    if (before != null
        && isSameId
        && isComparable(item)
        && before.fingerprint().equals(item.fingerprint())) {
      if (before.line() == null) {
        remembered++;
      } else {
        repeated++;
      }
    } else if (!memory.add(item.id(), item.fingerprint()) && isComparable(item)) {
      remembered++;
    } else {
      idIsShared |= held != null;
      release();
      held = item;
    }
  }

  /** An event with no fingerprint equals no other. */
  private boolean isComparable(DedupRecords.Item item) {
    return !item.fingerprint().isEmpty()
        && (steps.contains(DedupStep.NATURAL) || steps.contains(DedupStep.RUNS));
  }

  private void release() {
    DedupRecords.Item item = held;
    held = null;
    if (item != null) {
      String line = requireNonNull(item.line());
      kept.accept(idIsShared && steps.contains(DedupStep.SYNTHETIC) ? rename(item, line) : line);
    }
  }

  private String rename(DedupRecords.Item item, String line) {
    renamed++;
    EventCells cells = EventCells.of(line);
    String seed = item.id() + " " + item.fingerprint();
    if (!isComparable(item)) {
      seed += " " + cells.get(EventColumn.COLLECTOR_TSTAMP) + " " + survivorsOfId++;
    }
    List<Entity> derived =
        new ArrayList<>(
            List.of(new Entity(DUPLICATE, Jsons.object().put("originalEventId", item.id()))));
    derived.addAll(Shredder.entities(cells, EventColumn.DERIVED_CONTEXTS));
    String marked =
        cells.with(EventColumn.DERIVED_CONTEXTS, requireNonNull(Envelopes.wrapContexts(derived)));
    return EventCells.of(marked).with(EventColumn.EVENT_ID, Uuids.derived(seed));
  }
}
