package dev.footfall.paths.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.event.internal.Decimals;
import dev.footfall.export.internal.VisitorRecords;
import dev.footfall.sort.internal.RecordCursor;
import dev.footfall.touch.internal.TouchSource;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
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

  private TouchSource latest = TouchSource.NONE;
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
    boolean isConversion = record.readBoolean();
    record.skip(Long.BYTES);
    LocalDate day = LocalDate.ofEpochDay(record.readLong());
    String session = record.readNullableString();
    if (isConversion) {
      Trail trail = trails.get(session);
      List<String> path = trail == null ? List.of() : trail.convert(time);
      emit(
          new VisitorJourney(
              account,
              day,
              path,
              BigDecimal.valueOf(record.readLong(), Decimals.SCALE),
              record.readNullableString()));
      return;
    }
    TouchSource source = TouchSource.decode(record);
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
