package dev.footfall.paths.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.event.internal.Decimals;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.sort.internal.RecordCursor;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns sorted {@link Step}s into journeys, one visitor or person at a time. */
final class JourneyFold implements VisitorRecords.Fold {
  private final String account;
  private final JourneyRules rules;
  private final Consumer<VisitorJourney> out;

  /** One trail, or one for each session if the lookback is the session. */
  private final Map<String, Trail> trails = new LinkedHashMap<>();

  /** What later rows add to each order, in millionths. */
  private final Map<Order, Long> amendments = new HashMap<>();

  /** A person's repeats are gone already, as only each device can tell its own. */
  private final Repeats repeats;

  private record Order(@Nullable String device, @Nullable String id) {}

  private JourneyFold(String account, JourneyRules rules, Consumer<VisitorJourney> out) {
    this.account = account;
    this.rules = rules;
    this.out = out;
    this.repeats = new Repeats(rules.policy().gap());
  }

  /** Gives each journey that ends on a wanted day. */
  static void run(RecordCursor sorted, JourneyRules rules, Consumer<VisitorJourney> out)
      throws IOException {
    VisitorRecords.fold(sorted, (account, visitorId) -> new JourneyFold(account, rules, out));
  }

  @Override
  public void add(Decoder record) {
    Step step = Step.decode(record);
    Step.Content content = step.content();
    String session = step.session();
    if (step.kind() == Step.Kind.AMENDMENT) {
      amendments.merge(new Order(step.device(), content.orderId()), content.revenue(), Long::sum);
    } else if (step.kind() == Step.Kind.CONVERSION) {
      long amended =
          requireNonNullElse(amendments.remove(new Order(step.device(), content.orderId())), 0L);
      Trail trail = trails.get(session);
      emit(
          new VisitorJourney(
              account,
              step.day(),
              trail == null ? List.of() : trail.convert(step.time()),
              BigDecimal.valueOf(Math.max(0, content.revenue() + amended), Decimals.SCALE),
              content.currency()));
    } else if ((rules.byPerson() || repeats.isNew(step)) && session != null) {
      trails
          .computeIfAbsent(session, absent -> newTrail())
          .touch(step.time(), step.day(), rules.nameOf(content.source()), step.isCredited());
    }
  }

  @Override
  public void end() {
    trails.values().forEach(Trail::end);
  }

  private Trail newTrail() {
    return new Trail(
        rules.policy().sameSession() ? Long.MAX_VALUE : rules.policy().lookback(),
        (day, path) -> emit(new VisitorJourney(account, day, path, null, null)));
  }

  private void emit(VisitorJourney journey) {
    if (rules.covers(journey.day())) {
      out.accept(journey);
    }
  }
}
