package dev.footfall.order.internal;

import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Erasure;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.event.OrderPart;
import dev.footfall.event.OrderPart.Role;
import dev.footfall.event.Visitor;
import dev.footfall.event.internal.Decimals;
import dev.footfall.fold.Emitter;
import dev.footfall.fold.Figure;
import dev.footfall.fold.Fold;
import dev.footfall.order.MatchOrders;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides whose the rows of one order id are. What they do to that visitor's order is left to the
 * visitor's own {@link OrderLedger}.
 */
final class MatchFold implements Fold {
  /** An id on more visitors than this is a constant in a tag, and names no order. */
  private static final int MOST_CLAIMS = 100;

  private static final int ROWS_WORTH_A_REPORT = 10_000;

  private final long gap;
  private final long memory;
  private final Visitor order;
  private final Emitter out;

  /** The orders that stand, oldest first. */
  private final List<Claim> claims = new ArrayList<>(1);

  private List<Event> waiting = new ArrayList<>(2);
  private long rows;
  private boolean isReported;

  MatchFold(long gap, long memory, Visitor order, Emitter out) {
    this.gap = gap;
    this.memory = memory;
    this.order = order;
    this.out = out;
  }

  @Override
  public void add(Event event) {
    advanceTo(event.timeMicros());
    waiting.add(event);
  }

  @Override
  public void advanceTo(long time) {
    if (!waiting.isEmpty() && waiting.get(0).timeMicros() < time) {
      List<Event> instant = waiting;
      waiting = new ArrayList<>(2);
      match(instant);
    }
    for (Claim claim : claims) {
      if (claim.isContested && claim.record.since + gap < time) {
        claim.isContested = false;
        count(MatchOrders.CONFLICTS);
      }
    }
    claims.removeIf(claim -> claim.record.since + memory < time);
    if (claims.isEmpty()) {
      rows = 0;
      isReported = false;
    }
  }

  private void match(List<Event> instant) {
    // At one instant, a visitor's order comes before the server's.
    Map<@Nullable String, List<Event>> bySender = new TreeMap<>(nullsLast(naturalOrder()));
    for (Event row : instant) {
      bySender.computeIfAbsent(row.visitorId(), absent -> new ArrayList<>()).add(row);
    }
    bySender.forEach(this::match);
    yieldToAVisitor(instant.get(0).timeMicros());
    rows += instant.size();
    if (!isReported && (claims.size() >= MOST_CLAIMS || rows > ROWS_WORTH_A_REPORT)) {
      isReported = true;
      count(MatchOrders.CROWDED_IDS);
    }
  }

  private void match(@Nullable String sender, List<Event> sent) {
    List<Event> distinct = withoutDuplicates(sent);
    BigDecimal stated = OrderRecord.statedBy(distinct);
    Claim own = first(claim -> Objects.equals(claim.visitorId, sender));
    if (own != null || claims.size() >= MOST_CLAIMS) {
      give(own, distinct, sent);
    } else if (stated.signum() < 0) {
      Claim copied = first(claim -> claim.copiers.contains(sender));
      give(copied != null ? copied : first(claim -> true), distinct, sent);
    } else if (sent.get(0).isWholeOrder()) {
      // Adobe has dropped its duplicate purchases already.
      give(newClaim(sender, sent), distinct, sent);
    } else {
      matchNewcomer(sender, stated, distinct, sent);
    }
  }

  private void matchNewcomer(
      @Nullable String sender, BigDecimal stated, List<Event> distinct, List<Event> sent) {
    boolean isBare = distinct.stream().allMatch(OrderRecord::isBare);
    Claim same =
        first(
            claim ->
                isBare
                    || claim.record.gross().compareTo(stated) == 0
                    || claim.record.hasAll(distinct));
    // A receipt that names no amount cannot stand in for the server's order.
    if (same != null && (isBare || !canYield(same, sent.get(0).timeMicros()))) {
      same.addCopier(sender);
      sent.forEach(row -> out.pass(row.withOrderPart(same.record.dropped(Role.COPY, row))));
      return;
    }
    // More of an order that the sender has copied, or the payment of one that named no amount.
    Claim continued = first(claim -> claim.copiers.contains(sender));
    if (continued == null && sender == null) {
      continued = first(claim -> claim.record.gross().signum() == 0);
    }
    if (same == null && continued != null) {
      give(continued, distinct, sent);
    } else {
      Claim claim = newClaim(sender, sent);
      claim.isContested = claims.size() > 1;
      give(claim, distinct, sent);
    }
  }

  private Claim newClaim(@Nullable String sender, List<Event> sent) {
    Claim claim = new Claim(sender, new OrderRecord(sent.get(0).timeMicros(), /* isOrder= */ true));
    claims.add(claim);
    return claim;
  }

  /** Passes rows on as those of a claim's visitor; with no claim, as they are. */
  private void give(@Nullable Claim claim, List<Event> distinct, List<Event> sent) {
    if (claim != null) {
      claim.record.take(distinct, gap);
    }
    for (Event row : sent) {
      boolean isOwn = claim == null || Objects.equals(claim.visitorId, row.visitorId());
      if (claim != null && isOwn && claim.userId == null) {
        claim.userId = row.userId();
      }
      out.pass(claim == null || isOwn ? row : row.givenTo(claim.visitorId));
    }
  }

  /**
   * An order with no visitor is not published for a gap, so until then a visitor's replaces it. Its
   * refund would go with it, so a refunded one stays.
   */
  private boolean canYield(Claim claim, long time) {
    return claim.visitorId == null
        && time <= claim.record.since + gap
        && !claim.record.isRefunded();
  }

  private void yieldToAVisitor(long time) {
    Claim server = first(claim -> canYield(claim, time));
    Claim shopper =
        server == null
            ? null
            : first(
                claim ->
                    claim.visitorId != null
                        && claim.record.gross().compareTo(server.record.gross()) == 0);
    if (shopper != null) {
      claims.remove(server);
      shopper.addCopier(null);
      shopper.isContested &= claims.size() > 1;
      out.pass(
          Event.atMicros(time)
              .account(order.account())
              .kind(EventKind.OTHER)
              .orderId(order.key())
              .build()
              .withOrderPart(new OrderPart(Role.COPY_FOUND, time, Decimals.ZERO)));
    }
  }

  /** Duplicates are dropped only in the next stage, and must not count twice here. */
  private static List<Event> withoutDuplicates(List<Event> rows) {
    Set<Long> seen = new HashSet<>();
    return rows.size() == 1
        ? rows
        : rows.stream()
            .filter(row -> row.eventId() == null || seen.add(row.fingerprint()))
            .toList();
  }

  private @Nullable Claim first(Predicate<Claim> test) {
    for (Claim claim : claims) {
      if (test.test(claim)) {
        return claim;
      }
    }
    return null;
  }

  private void count(String figure) {
    out.emit(Figure.OUTLET, new Figure(order.account(), figure, BigDecimal.ONE));
  }

  @Override
  public long deadline() {
    long earliest = waiting.isEmpty() ? END : waiting.get(0).timeMicros() + 1;
    for (Claim claim : claims) {
      earliest = Math.min(earliest, claim.record.since + (claim.isContested ? gap : memory) + 1);
    }
    return earliest;
  }

  @Override
  public void erase(Erasure erased) {
    claims.removeIf(claim -> erased.hasVisitor(claim.visitorId) || erased.hasUser(claim.userId));
    claims.forEach(claim -> claim.copiers.removeIf(erased::hasVisitor));
  }

  @Override
  public void save(Encoder state) {
    state.writeList(waiting, row -> EventCodec.INSTANCE.encode(row, state));
    state.writeList(claims, claim -> claim.save(state));
    state.writeLong(rows);
    state.writeBoolean(isReported);
  }

  @Override
  public void restore(Decoder state, int version) {
    waiting.addAll(state.readList(EventCodec.INSTANCE::decode));
    claims.addAll(state.readList(Claim::restore));
    rows = state.readLong();
    isReported = state.readBoolean();
  }
}
