package dev.footfall.analysis.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.Visitor;
import dev.footfall.fold.Fold;
import dev.footfall.fold.Rule;
import dev.footfall.fold.internal.RuleChain;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds one visitor's records. At the account's horizon it saves the rules' state. It then keeps
 * the later events for the next run, and folds on through them for the rows that are still open.
 */
final class VisitorPass {
  private final List<Rule> rules;
  private final ResultSink results;
  private final StateOutput state;
  private final Visitor visitor;
  private final long horizon;

  // The start of the visitor's first record, which all its records share.
  private final byte[] keyArray;
  private final int keyOffset;
  private final int keyLength;

  private @Nullable RuleChain chain;
  private @Nullable SavedState earlier;
  private byte @Nullable [] atHorizon;
  private long deadlineAtHorizon;
  private long duplicatesAtHorizon;
  private long emittedAtHorizon;
  private boolean holdsEvents;
  private boolean wasOnSite;

  /**
   * What a run stores for a visitor.
   *
   * @param deadline of the rules, which need not be woken before it
   * @param quiet whether the end of time would make the rules emit nothing
   * @param openDuplicates how many of the held events were already counted as duplicates
   * @param rules their saved bytes
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and made for every visitor.
  private record SavedState(long deadline, boolean quiet, long openDuplicates, byte[] rules) {}

  /** Starts on the visitor whose record the cursor is at. */
  VisitorPass(
      RecordCursor first,
      List<Rule> rules,
      Horizons horizons,
      ResultSink results,
      StateOutput state) {
    Decoder in = Records.afterHash(first);
    this.visitor = Visitor.CODEC.decode(in);
    this.keyArray = first.array();
    this.keyOffset = first.offset();
    this.keyLength = in.position() - keyOffset;
    this.rules = rules;
    this.horizon = horizons.of(visitor.account());
    this.results = results;
    this.state = state;
    results.open = false;
  }

  Visitor visitor() {
    return visitor;
  }

  boolean wasOnSite() {
    return wasOnSite && visitor.known();
  }

  boolean owns(RecordCursor record) {
    return record.length() > keyLength
        && Arrays.equals(
            keyArray,
            keyOffset,
            keyOffset + keyLength,
            record.array(),
            record.offset(),
            record.offset() + keyLength);
  }

  void add(RecordCursor record) throws IOException {
    Decoder in = new Decoder(record.array(), record.offset() + keyLength);
    if (in.readByte() == Records.STATE) {
      earlier = new SavedState(in.readLong(), in.readBoolean(), in.readLong(), in.readBytes());
      results.duplicates -= earlier.openDuplicates();
      return;
    }
    Event event = EventCodec.decodeBody(visitor, in);
    if (event.timeMicros() >= horizon) {
      crossHorizon();
      holdsEvents = true;
      state.add(record.array(), record.offset(), record.length());
    }
    wasOnSite |= event.kind().isOnSite();
    chain().add(event);
  }

  void finish() throws IOException {
    if (chain == null && earlier != null && earlier.quiet() && earlier.deadline() > horizon) {
      // Most of a month's visitors: nothing came, and nothing is due.
      save(earlier);
      return;
    }
    byte[] saved = crossHorizon();
    chain().advanceTo(Fold.END);
    long openDuplicates = results.duplicates - duplicatesAtHorizon;
    if (deadlineAtHorizon != Fold.END || openDuplicates > 0) {
      boolean quiet = !holdsEvents && results.emitted == emittedAtHorizon;
      save(new SavedState(deadlineAtHorizon, quiet, openDuplicates, saved));
    }
  }

  @CanIgnoreReturnValue
  private byte[] crossHorizon() {
    if (atHorizon == null) {
      chain().advanceTo(horizon);
      deadlineAtHorizon = chain().deadline();
      Encoder bytes = state.scratch();
      chain().save(bytes);
      atHorizon = bytes.toByteArray();
      duplicatesAtHorizon = results.duplicates;
      emittedAtHorizon = results.emitted;
      results.open = true;
    }
    return atHorizon;
  }

  private void save(SavedState saved) throws IOException {
    Encoder out = state.scratch();
    out.writeRaw(keyArray, keyOffset, keyLength);
    out.writeByte(Records.STATE);
    out.writeLong(saved.deadline());
    out.writeBoolean(saved.quiet());
    out.writeLong(saved.openDuplicates());
    out.writeBytes(saved.rules());
    state.add(out.array(), 0, out.size());
  }

  private RuleChain chain() {
    if (chain == null) {
      chain = new RuleChain(rules, visitor, results);
      if (earlier != null) {
        chain.restore(new Decoder(earlier.rules()));
      }
    }
    return chain;
  }
}
