package dev.footfall.stage.internal;

import static com.google.common.base.Preconditions.checkState;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Fold;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes one key's sorted records through a stage's rules. It ends in one of two ways: {@link
 * #finish} at the end of a run, or {@link #pause} at a stream's flush.
 */
public final class KeyFold {
  /** Deadlines that only free memory are met together, at most this much after the first. */
  private static final long TIDY_WITHIN = Micros.DAY;

  private final Stage stage;
  private final Results results;
  private final KeptRecords kept;
  private final Visitor key;
  private final long horizon;

  // The start of the key's first record, which all its records share.
  private final byte[] keyArray;
  private final int keyOffset;
  private final int keyLength;

  private @Nullable RuleChain chain;
  private @Nullable KeyState earlier;
  private byte @Nullable [] atHorizon;
  private long deadlineAtHorizon;
  private long duplicatesAtHorizon;
  private long emittedAtHorizon;
  private boolean hasOpenEvents;
  private boolean wasOnSite;

  /** Starts on the key whose record the cursor is at. */
  KeyFold(RecordCursor first, Stage stage, Horizons horizons, Results results, KeptRecords kept) {
    Decoder in = Records.afterHash(first);
    this.key = Visitor.CODEC.decode(in);
    this.keyArray = first.array();
    this.keyOffset = first.offset();
    this.keyLength = in.position() - keyOffset;
    this.stage = stage;
    this.horizon = stage.behind(horizons.of(key.account()));
    this.results = results;
    this.kept = kept;
    results.open = false;
  }

  Visitor key() {
    return key;
  }

  /** The bytes that its records start with. */
  public byte[] keyBytes() {
    return Arrays.copyOfRange(keyArray, keyOffset, keyOffset + keyLength);
  }

  boolean wasOnSite() {
    return wasOnSite && key.known();
  }

  /** Goes on from a state that is not among the records. */
  public void startFrom(@Nullable KeyState state) {
    earlier = state;
  }

  /** Takes the key's records, and says whether the cursor is at another's afterwards. */
  public boolean addAll(RecordCursor sorted) throws IOException {
    do {
      add(sorted);
      if (!sorted.next()) {
        return false;
      }
    } while (owns(sorted));
    return true;
  }

  private boolean owns(RecordCursor record) {
    return record.length() > keyLength
        && Arrays.equals(
            keyArray,
            keyOffset,
            keyOffset + keyLength,
            record.array(),
            record.offset(),
            record.offset() + keyLength);
  }

  private void add(RecordCursor record) throws IOException {
    Decoder in = new Decoder(record.array(), record.offset() + keyLength);
    int end = record.offset() + record.length();
    int kind = in.readByte();
    if (kind == Records.STATE) {
      earlier = KeyState.decode(in, end);
      results.duplicates -= earlier.openDuplicates();
    } else if (kind == Records.EVENT) {
      Event event = Records.readEvent(stage.key(), key, in);
      boolean isProvisional = in.position() < end;
      if (event.timeMicros() >= horizon) {
        crossHorizon();
        hasOpenEvents = true;
        if (!isProvisional) {
          kept.add(record.array(), record.offset(), record.length());
        }
      } else {
        checkState(!isProvisional, "a rule handed an event on later than its delay() says");
      }
      wasOnSite |= event.kind().isOnSite();
      chain().add(event);
    }
  }

  /** Keeps the rules' state at the horizon, and folds on from there for the rows that are open. */
  void finish() throws IOException {
    if (earlier != null && sleepsThrough(horizon)) {
      // Most of a month's visitors: nothing came, and nothing is due.
      keep(earlier);
      return;
    }
    byte[] saved = crossHorizon();
    chain().advanceTo(Fold.END);
    long openDuplicates = results.duplicates - duplicatesAtHorizon;
    if (deadlineAtHorizon != Fold.END || openDuplicates > 0) {
      boolean quiet = !hasOpenEvents && results.emitted == emittedAtHorizon;
      keep(new KeyState(deadlineAtHorizon, quiet, openDuplicates, saved, List.of()));
    }
  }

  /**
   * Advances to a time, and gives the state unless the rules hold nothing. It then lets their time
   * run out, unrecorded, to learn when they would next emit and which days that would add to.
   */
  public @Nullable KeyState pause(long now) {
    if (sleepsThrough(now)) {
      return earlier;
    }
    RuleChain rules = chain();
    rules.advanceTo(now);
    long first = rules.deadline();
    if (first == Fold.END) {
      return null;
    }
    byte[] saved = save();
    List<Integer> openDays = new ArrayList<>(1);
    long emitted = results.emitted;
    results.foreseenDays = openDays;
    long wake = first;
    for (long time = now;
        results.emitted == emitted && time < rules.deadline() && rules.deadline() != Fold.END; ) {
      time = rules.deadline();
      rules.advanceTo(time);
      wake = time <= first + TIDY_WITHIN ? time : wake;
    }
    rules.advanceTo(Fold.END);
    results.foreseenDays = null;
    if (earlier != null && earlier.wake() > now) {
      // An early call does no harm, and spares a busy key an entry in the agenda for each flush.
      wake = Math.min(wake, earlier.wake());
    }
    return new KeyState(Math.max(wake, now + 1), results.emitted == emitted, 0, saved, openDays);
  }

  private boolean sleepsThrough(long time) {
    return chain == null && earlier != null && earlier.quiet() && earlier.wake() > time;
  }

  @CanIgnoreReturnValue
  private byte[] crossHorizon() {
    if (atHorizon == null) {
      chain().advanceTo(horizon);
      deadlineAtHorizon = chain().deadline();
      atHorizon = save();
      duplicatesAtHorizon = results.duplicates;
      emittedAtHorizon = results.emitted;
      results.open = true;
    }
    return atHorizon;
  }

  private byte[] save() {
    Encoder bytes = kept.scratch();
    chain().save(bytes);
    return bytes.toByteArray();
  }

  private void keep(KeyState state) throws IOException {
    Encoder out = kept.scratch();
    out.writeRaw(keyArray, keyOffset, keyLength);
    out.writeByte(Records.STATE);
    state.encode(out);
    kept.add(out.array(), 0, out.size());
    kept.keys++;
  }

  private RuleChain chain() {
    if (chain == null) {
      chain = new RuleChain(stage.rules(), key, results);
      if (earlier != null) {
        chain.restore(new Decoder(earlier.rules()));
      }
    }
    return chain;
  }
}
