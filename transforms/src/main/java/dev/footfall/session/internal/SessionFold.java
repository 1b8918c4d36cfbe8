package dev.footfall.session.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Codec;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.OrderPart;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Fold;
import dev.footfall.mark.internal.Mark;
import dev.footfall.order.internal.Order;
import dev.footfall.order.internal.OrderBook;
import dev.footfall.order.internal.OrderLedger;
import dev.footfall.session.SessionBasis;
import dev.footfall.session.Sessionize;
import dev.footfall.touch.TrafficSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One visitor's open sessions: at most one by gap, and any number by the source's ids. */
final class SessionFold implements Fold {
  private static final long ADOBE_TIMEOUT = 12 * Micros.HOUR;
  private static final long SOURCE_TIMEOUT = 3 * Micros.DAY;

  /** Bounds the memory of a shared id such as "anonymous". Past it, the longest silent one ends. */
  private static final int MOST_OPEN_SESSIONS = 10_000;

  private final SessionRule rule;
  private final Visitor visitor;
  private final Emitter out;
  private final Lane byGap;
  private final Lane byVisit = new Lane(ADOBE_TIMEOUT);
  private final Lane bySourceId = new Lane(SOURCE_TIMEOUT);
  private final Lane[] lanes;

  /** The sessions, ended or not, in which an open order began, by id. */
  private final Map<String, OpenSession> buying = new LinkedHashMap<>();

  /** Made at the first conversion, which most visitors never have. Notes are session ids. */
  private @Nullable OrderBook<String> orders;

  private @Nullable OrderLedger ledger;

  SessionFold(SessionRule rule, Visitor visitor, Emitter out) {
    this.rule = rule;
    this.visitor = visitor;
    this.out = out;
    this.byGap = new Lane(rule.gap());
    this.lanes = new Lane[] {byGap, byVisit, bySourceId};
  }

  @Override
  public void add(Event event) {
    if (!visitor.known()) {
      out.pass(event);
    } else if (ledger == null && !OrderLedger.mustJudge(event)) {
      addJudged(event);
    } else {
      ledger().add(event);
    }
  }

  private void addJudged(Event event) {
    closeBefore(event.timeMicros());
    if (!event.isVisit()) {
      out.pass(event);
      return;
    }
    boolean wasOnSite = false;
    for (Lane lane : lanes) {
      wasOnSite |= lane.wasActiveSince(event.timeMicros() - rule.gap());
    }
    OpenSession session = sessionOf(event);
    boolean hadItsSource = session.isTooOldForATouch();
    session.add(event, rule, wasOnSite);
    if (session.isTooOldForATouch() && !hadItsSource) {
      markChannel(session, sourceOf(session));
    }
    if (rule.marks() && session.days.add(event)) {
      mark(Mark.Kind.ACTIVE_SESSION, event.localMicros());
    }
    OrderPart part = event.orderPart();
    if (part != null) {
      orders().add(event, part, () -> beginOrder(session));
    }
    out.pass(event.withSessionId(session.id));
  }

  private OpenSession sessionOf(Event event) {
    String sourceId = rule.basis() == SessionBasis.SOURCE ? event.sourceSessionId() : null;
    Lane lane = sourceId == null ? byGap : event.visitPosition() != null ? byVisit : bySourceId;
    OpenSession session = lane.touch(sourceId);
    if (session == null) {
      if (lane.size() >= MOST_OPEN_SESSIONS) {
        endOldest(lane);
      }
      session = new OpenSession(event, sourceId);
      lane.add(session);
      mark(Mark.Kind.SESSION, event.localMicros());
    }
    return session;
  }

  private String beginOrder(OpenSession session) {
    session.openOrders++;
    buying.put(session.id, session);
    return session.id;
  }

  private void closeOrder(Order<String> order) {
    OpenSession session = requireNonNull(buying.get(order.note()));
    session.addOrder(order);
    if (--session.openOrders == 0) {
      buying.remove(session.id);
      emitIfDone(session);
    }
  }

  @Override
  public void advanceTo(long time) {
    if (ledger != null) {
      ledger.advanceTo(time);
    }
    closeBefore(time);
  }

  private void closeBefore(long time) {
    if (orders != null) {
      orders.advanceTo(time);
    }
    for (Lane lane : lanes) {
      while (lane.lastChance() < time) {
        endOldest(lane);
      }
    }
  }

  private void endOldest(Lane lane) {
    OpenSession session = lane.removeOldest();
    session.ended = true;
    emitIfDone(session);
  }

  private void emitIfDone(OpenSession session) {
    if (session.ended && session.openOrders == 0) {
      if (session.actions() <= 1) {
        mark(session.actions() == 1 ? Mark.Kind.BOUNCE : Mark.Kind.NO_BOUNCE, session.localStart);
      }
      TrafficSource source = sourceOf(session);
      if (!session.isTooOldForATouch()) {
        markChannel(session, source);
      }
      out.emit(Sessionize.SESSIONS, session.finish(visitor, source));
    }
  }

  private TrafficSource sourceOf(OpenSession session) {
    return rule.touches().groups().classify(session.tags());
  }

  private void markChannel(OpenSession session, TrafficSource source) {
    if (rule.marks()) {
      out.emit(Mark.OUTLET, Mark.ofChannel(visitor, Micros.day(session.localStart), source));
    }
  }

  private void mark(Mark.Kind kind, long localTime) {
    if (rule.marks()) {
      out.emit(Mark.OUTLET, new Mark(kind, visitor, Micros.day(localTime)));
    }
  }

  @Override
  public long deadline() {
    long earliest =
        Math.min(
            orders == null ? END : orders.deadline(), ledger == null ? END : ledger.deadline());
    for (Lane lane : lanes) {
      if (lane.lastChance() < earliest) {
        earliest = lane.lastChance() + 1;
      }
    }
    return earliest;
  }

  @Override
  public boolean belongsTo(Erasure erased) {
    return Stream.of(lanes)
        .flatMap(lane -> lane.sessions().stream())
        .anyMatch(session -> session.belongsTo(erased));
  }

  @Override
  public void save(Encoder state) {
    for (Lane lane : lanes) {
      state.writeList(lane.sessions(), session -> session.save(state));
    }
    List<OpenSession> waiting = buying.values().stream().filter(session -> session.ended).toList();
    state.writeList(waiting, session -> session.save(state));
    orders().save(state, IdCodec.INSTANCE);
    ledger().save(state);
  }

  @Override
  public void restore(Decoder state, int version) {
    for (Lane lane : lanes) {
      state.readList(in -> restoreSession(in, version)).forEach(lane::add);
    }
    state.readList(in -> restoreSession(in, version)).forEach(session -> session.ended = true);
    orders().restore(visitor, state, version, IdCodec.INSTANCE, ledger());
  }

  private OpenSession restoreSession(Decoder state, int version) {
    OpenSession session = new OpenSession(state, version);
    if (session.openOrders > 0) {
      buying.put(session.id, session);
    }
    return session;
  }

  private OrderBook<String> orders() {
    if (orders == null) {
      orders = new OrderBook<>(rule.gap(), this::closeOrder);
    }
    return orders;
  }

  private OrderLedger ledger() {
    if (ledger == null) {
      ledger = new OrderLedger(rule.gap(), rule.orderMemory(), this::addJudged);
    }
    return ledger;
  }

  private enum IdCodec implements Codec<String> {
    INSTANCE;

    @Override
    public void encode(String id, Encoder state) {
      state.writeString(id);
    }

    @Override
    public String decode(Decoder state) {
      return state.readString();
    }
  }
}
