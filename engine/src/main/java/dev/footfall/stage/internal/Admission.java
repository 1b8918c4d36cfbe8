package dev.footfall.stage.internal;

import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.StoredEvents;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.Widening;
import dev.footfall.table.internal.SetAside;
import dev.footfall.table.internal.Staging;
import java.io.IOException;

/**
 * Decides what becomes of each row that is read, counts it, and sends it to its first stage. A file
 * and a topic differ only in what the hooks say.
 */
public abstract class Admission implements RowSink {
  private static final String FORGOTTEN = "forgotten";
  private static final String EXPIRED = "expired";

  private final AnalysisPlan plan;
  private final Staging staging;
  private final Horizons horizons;
  private final Forgotten forgotten;
  private final StageWriter out;
  private final RowNotes notes;
  private final boolean keepsEvents;

  /**
   * Where the current rows come from.
   *
   * @param name as rejects give it
   * @param unit what a row's position is called
   * @param number keeps one source's rejects together and in order
   */
  public record Origin(String name, String unit, int number, Widening widening) {}

  protected Admission(RunContext run, StageWriter out) throws IOException {
    this.plan = run.plan();
    this.staging = run.staging();
    this.horizons = run.base().horizons();
    this.forgotten = run.readForgotten();
    this.out = out;
    this.notes = new RowNotes(out);
    this.keepsEvents = plan.tables().keepsEvents();
  }

  protected abstract Origin origin();

  /** Where the current rows are counted. */
  protected abstract RowTally tally();

  /** A row's line or offset. */
  protected abstract long positionOf(RawRow row);

  /** The time before which the current row is late, whatever its account's horizon. */
  protected long watermark() {
    return Long.MIN_VALUE;
  }

  /** Whether the rows may be replaced one day, so that the folder must know them again. */
  protected boolean mayBeCorrected() {
    return false;
  }

  /** Is shown each event that is in time, even if it is not in the sample. */
  protected void noteTimely(Event event) {}

  /** Is shown each event of the sample that is late. */
  protected void noteLate(Event event) {}

  /** Is shown each event in its final currency, and may refuse it with {@link BadRowException}. */
  protected abstract void check(Event event);

  @Override
  public final void event(Event parsed, RawRow row) {
    if (isForgotten(parsed)) {
      exclude(FORGOTTEN);
      return;
    } else if (staging.hasExpired(Micros.day(parsed.localMicros()))) {
      exclude(EXPIRED);
      return;
    }
    boolean isLate = horizons.isLate(parsed) || parsed.timeMicros() < watermark();
    if (!isLate) {
      noteTimely(parsed);
    }
    Visitor visitor = parsed.visitor();
    if (!plan.sampler().keeps(visitor.key())) {
      tally().sampledOut++;
    } else {
      accept(visitor, parsed, row, isLate);
    }
  }

  private boolean isForgotten(Event event) {
    if (!forgotten.hasEvent(event)) {
      return false;
    }
    String visitorId = event.visitorId();
    if (visitorId != null && !forgotten.hasVisitor(visitorId)) {
      // An erased user's new device. Its rows that get past this reader are erased after the run.
      long device = Forgotten.hashOfVisitor(visitorId);
      forgotten.add(device);
      tally().dueVisitors.add(device);
    }
    return true;
  }

  private void accept(Visitor visitor, Event parsed, RawRow row, boolean isLate) {
    Rates rates = plan.rates();
    Event event;
    try {
      event = rates == null ? parsed : rates.convert(parsed);
      check(event);
    } catch (BadRowException bad) {
      reject(row, bad.reason(), bad.detail());
      return;
    }
    Event wide = origin().widening().apply(Signs.takenOff(event));
    if (isLate) {
      rejectAsLate(wide, row);
    } else {
      tally().accept(event);
      send(visitor, wide);
    }
    if (keepsEvents && mayBeCorrected()) {
      noteOrigin(wide, /* wasSent= */ !isLate);
    }
  }

  private void send(Visitor visitor, Event event) {
    Visitor order = FoldKey.ORDER.of(event);
    if (order == null) {
      out.add(FoldKey.VISITOR, visitor, event, /* provisional= */ false);
    } else {
      out.add(FoldKey.ORDER, order, event, /* provisional= */ false);
    }
  }

  private void rejectAsLate(Event event, RawRow row) {
    long horizon = horizons.of(event.account());
    noteLate(event);
    reject(
        row,
        RejectReason.LATE,
        "%s is behind the %s, %s"
            .formatted(
                event.time(),
                watermark() >= horizon ? "watermark" : "horizon",
                Micros.toInstant(Math.max(horizon, watermark()))));
    if (keepsEvents) {
      notes.keepLate(new SetAside(event, origin().name(), positionOf(row), null));
    }
  }

  @SuppressWarnings("ReferenceEquality") // Most events are as written, and are encoded already.
  private void noteOrigin(Event event, boolean wasSent) {
    Event written = StoredEvents.asWritten(event);
    notes.addDigest(
        origin().name(),
        Micros.day(event.localMicros()),
        wasSent && written == event ? out.latestDigest() : out.digestOf(written));
  }

  /** Sends on the digests that wait. A file's reading ends with this. */
  protected final void flushOrigins() {
    notes.flushDigests(origin().name());
  }

  /** The digest under which an event that the folder keeps was noted, if a file gave it. */
  public final long digestOf(Event kept) {
    return out.digestOf(StoredEvents.asWritten(kept));
  }

  /** Admits an event that the folder keeps, unless the state that the run starts from has it. */
  public final void readmit(Event kept) {
    if (kept.timeMicros() >= horizons.of(kept.account()) && !forgotten.hasEvent(kept)) {
      noteTimely(kept);
      check(kept);
      tally().accepted++;
      send(kept.visitor(), kept);
    }
  }

  /** Admits an event that was late, or keeps it for later if it still is. */
  public final void readmitLate(SetAside late) {
    if (horizons.isLate(late.event())) {
      notes.keepLate(late);
    } else {
      readmit(late.event());
    }
  }

  @Override
  public final void exclude(String reason) {
    tally().exclude(reason);
  }

  @Override
  public final void reject(RawRow row, RejectReason reason, String detail) {
    Origin origin = origin();
    long position = positionOf(row);
    Rejection rejection =
        forgotten.redact(
            new Rejection(origin.name(), position, reason.label(), detail, row.text()));
    tally()
        .reject(
            reason.label(),
            origin.name() + ", " + origin.unit() + " " + position + ": " + rejection.detail());
    notes.reject(origin.number(), rejection);
  }

  @Override
  public final void warn(String message) {
    tally().warn(message);
  }

  @Override
  public final void placeholder(String field) {
    tally().placeholder(field);
  }
}
