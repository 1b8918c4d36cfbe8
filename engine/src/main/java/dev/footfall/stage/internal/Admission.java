package dev.footfall.stage.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.currency.internal.Rates;
import dev.footfall.event.Event;
import dev.footfall.event.Rejection;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.folder.internal.Forgotten;
import dev.footfall.folder.internal.Horizons;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.RawRow;
import dev.footfall.source.internal.RejectReason;
import dev.footfall.source.internal.RowSink;
import dev.footfall.source.internal.Signs;
import dev.footfall.source.internal.Widening;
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
  private final Encoder note = new Encoder();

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
    long horizon = horizons.of(parsed.account());
    boolean isLate =
        parsed.timeMicros() < Math.max(horizon, watermark())
            || Horizons.isOverBy(Micros.day(parsed.localMicros()), horizon);
    if (!isLate) {
      noteTimely(parsed);
    }
    Visitor visitor = parsed.visitor();
    if (!plan.sampler().keeps(visitor.key())) {
      tally().sampledOut++;
    } else if (isLate) {
      noteLate(parsed);
      reject(
          row,
          RejectReason.LATE,
          "%s is behind the %s, %s"
              .formatted(
                  parsed.time(),
                  watermark() >= horizon ? "watermark" : "horizon",
                  Micros.toInstant(Math.max(horizon, watermark()))));
    } else {
      accept(visitor, parsed, row);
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

  private void accept(Visitor visitor, Event parsed, RawRow row) {
    Rates rates = plan.rates();
    Event event;
    try {
      event = rates == null ? parsed : rates.convert(parsed);
      check(event);
    } catch (BadRowException bad) {
      reject(row, bad.reason(), bad.detail());
      return;
    }
    tally().accept(event);
    Event wide = origin().widening().apply(Signs.takenOff(event));
    Visitor order = FoldKey.ORDER.of(wide);
    if (order == null) {
      out.add(FoldKey.VISITOR, visitor, wide, /* provisional= */ false);
    } else {
      out.add(FoldKey.ORDER, order, wide, /* provisional= */ false);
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
    note.clear();
    note.writeByte(Records.REJECTION);
    note.writeFixedLong((long) origin.number() << 40 | position);
    Rejection.CODEC.encode(rejection, note);
    out.addNote(origin.number(), note);
  }

  /** The rejection in a note that {@link #reject} sent. */
  public static Rejection rejectionOf(RecordCursor note) {
    return Rejection.CODEC.decode(new Decoder(note.array(), note.offset() + 1 + Long.BYTES));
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
