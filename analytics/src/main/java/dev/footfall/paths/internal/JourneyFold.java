package dev.footfall.paths.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.codec.Decoder;
import dev.footfall.event.internal.Decimals;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.touch.TrafficSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the sorted records of {@link JourneyScan} into journeys, one visitor at a time. */
final class JourneyFold implements VisitorRecords.Fold {
  private final String account;
  private final JourneyRules rules;
  private final Consumer<VisitorJourney> out;

  /** One trail, or one for each session if the lookback is the session. */
  private final Map<String, Trail> trails = new LinkedHashMap<>();

  /** What later rows add to each order, in millionths. */
  private final Map<@Nullable String, Long> amendments = new HashMap<>();

  private TrafficSource latest = TrafficSource.DIRECT;
  private @Nullable String latestSession;
  private long latestSeen;

  private JourneyFold(String account, JourneyRules rules, Consumer<VisitorJourney> out) {
    this.account = account;
    this.rules = rules;
    this.out = out;
  }

  /** Gives each journey that ends on a wanted day. */
  static void run(RecordCursor sorted, JourneyRules rules, Consumer<VisitorJourney> out)
      throws IOException {
    VisitorRecords.fold(sorted, (account, visitorId) -> new JourneyFold(account, rules, out));
  }

  @Override
  public void add(Decoder record) {
    long time = record.readFixedLong() ^ Long.MIN_VALUE;
    JourneyScan.Kind kind = JourneyScan.Kind.values()[record.readByte()];
    record.skip(Long.BYTES);
    LocalDate day = LocalDate.ofEpochDay(record.readLong());
    String session = record.readNullableString();
    if (kind == JourneyScan.Kind.AMENDMENT) {
      amendments.merge(record.readString(), record.readLong(), Long::sum);
      return;
    } else if (kind == JourneyScan.Kind.CONVERSION) {
      long amended = requireNonNullElse(amendments.remove(record.readNullableString()), 0L);
      Trail trail = trails.get(session);
      List<String> path = trail == null ? List.of() : trail.convert(time);
      emit(
          new VisitorJourney(
              account,
              day,
              path,
              BigDecimal.valueOf(Math.max(0, record.readLong() + amended), Decimals.SCALE),
              record.readNullableString()));
      return;
    }
    TrafficSource source = TrafficSource.decode(record);
    boolean repeats =
        source.equals(latest)
            && Objects.equals(session, latestSession)
            && time - latestSeen <= rules.policy().gap();
    if (!repeats && session != null) {
      trails.computeIfAbsent(session, absent -> newTrail()).touch(time, day, rules.nameOf(source));
    }
    latest = source;
    latestSession = session;
    latestSeen = time;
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
