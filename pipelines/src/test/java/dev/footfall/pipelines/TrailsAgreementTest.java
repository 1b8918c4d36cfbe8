package dev.footfall.pipelines;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static org.hamcrest.MatcherAssert.assertThat;
import static org.hamcrest.Matchers.greaterThan;
import static org.hamcrest.Matchers.is;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.event.Event;
import dev.footfall.event.EventCodec;
import dev.footfall.event.EventKind;
import dev.footfall.funnel.Funnel;
import dev.footfall.options.internal.QuestionSettings;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.retention.Retention;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Funnels and retention, of a folder and as transforms, beside brute force on seeded events. */
class TrailsAgreementTest {
  private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
  private static final long GAP_MINUTES = 30;

  /** In their own order. No two devices share an instant. */
  private static final List<Event> EVENTS = events();

  private static Path tables;

  private static List<Event> events() {
    Random random = new Random(7);
    List<Event> events = new ArrayList<>();
    for (int visit = 0; visit < 600; visit++) {
      int device = random.nextInt(120);
      boolean isServer = device == 0;
      Instant time = START.plusSeconds(random.nextInt(12 * 144) * 600L + device);
      for (int left = random.nextInt(1, 9); left > 0; left--) {
        time = time.plusSeconds(600L * random.nextInt(5) * random.nextInt(2));
        boolean signsIn = isServer || (device % 2 == 0 && random.nextInt(3) == 0);
        events.add(
            Event.at(time)
                .kind(EventKind.OTHER)
                .eventId("%05d".formatted(events.size()))
                .visitorId(isServer ? null : String.valueOf(device))
                .userId(signsIn ? String.valueOf(device / 6 + random.nextInt(6) / 5) : null)
                .name(String.valueOf("AABCXX".charAt(random.nextInt(6))))
                .build());
        left = isServer ? 0 : left;
      }
    }
    events.sort(Comparator.comparing(Event::time));
    return events;
  }

  @BeforeAll
  static void analyze(@TempDir Path folder) throws IOException {
    StringBuilder csv = new StringBuilder("visitor_id,user_id,event_time,event_id,event_name\n");
    for (Event event : Lists.reverse(EVENTS)) {
      csv.append(
          "%s,%s,%s,%s,%s\n"
              .formatted(
                  Strings.nullToEmpty(event.visitorId()),
                  event.userId() == null ? "" : "u" + event.userId(),
                  event.time(),
                  event.eventId(),
                  event.name()));
    }
    tables = FunnelTest.analyze(folder, csv.toString(), "--tables=events,identities");
  }

  @ParameterizedTest
  @CsvSource({
    "ABC, 20, person, 0, 99",
    "ABAC, 1440, person, 0, 99",
    "AAB, 0, person, 0, 99",
    "CBA, 3000, person, 4, 6",
    "ABC, 600, visitor, 2, 99"
  })
  void aFoldersFunnel(String steps, int minutes, String per, int from, int to) throws IOException {
    List<List<Instant>> attempts =
        trails(per).stream()
            .map(trail -> furthest(trail, steps, minutes, within(from, to)))
            .toList();
    List<String> expected = new ArrayList<>();
    for (int i = 0; i < steps.length(); i++) {
      int step = i;
      long[] waits =
          attempts.stream()
              .filter(times -> times.size() > step)
              .mapToLong(
                  times ->
                      times.get(Math.max(0, step - 1)).until(times.get(step), ChronoUnit.SECONDS))
              .sorted()
              .toArray();
      assertThat(waits.length, greaterThan(0));
      expected.add(
          waits.length + " " + (waits[(waits.length - 1) / 2] + waits[waits.length / 2]) / 2.0);
    }
    Map<String, String> flags = flags(per, from, to);
    flags.put(
        "steps",
        String.join(">", Lists.transform(Lists.charactersOf(steps), name -> "event_name=" + name)));
    flags.put("window", minutes + "m");

    assertThat(
        FunnelTest.answer(tables, QuestionSettings.ofFunnel(flags::get, "")).stream()
            .map(FunnelQuestion.Step.class::cast)
            .map(
                row ->
                    row.count()
                        + " "
                        + requireNonNullElse(row.medianSeconds(), BigDecimal.ZERO).doubleValue())
            .toList(),
        is(expected));
  }

  @ParameterizedTest
  @CsvSource({
    "first, person, 0, 99",
    "first, person, 2, 8",
    "recurring, person, 5, 9",
    "recurring, visitor, 0, 99"
  })
  void aFoldersRetention(String cohorts, String per, int from, int to) {
    Map<String, String> flags = flags(per, from, to);
    flags.putAll(Map.of("period", "day", "event", "event_name=A", "cohorts", cohorts));
    String[] arguments =
        flags.entrySet().stream()
            .map(flag -> "--" + flag.getKey() + "=" + flag.getValue())
            .toArray(String[]::new);
    Multiset<String> found = TreeMultiset.create();
    for (String line :
        FunnelTest.run("retention", tables, arguments).out().lines().skip(1).toList()) {
      String[] cells = line.split(",", -1);
      found.add(cells[0] + " " + cells[1], Integer.parseInt(cells[3]));
    }

    assertThat(found, is(TreeMultiset.create(returns(per, cohorts.equals("first"), from, to))));
  }

  /** Here users have the same ids as some devices. */
  @Test
  void theTransforms() {
    Pipeline pipeline = Pipeline.create();
    PCollection<Event> events = pipeline.apply(Create.of(EVENTS).withCoder(EventCodec.coder()));
    Funnel funnel =
        Funnel.from(event -> "A".equals(event.name()))
            .then(event -> "B".equals(event.name()))
            .then(event -> "C".equals(event.name()))
            .within(Duration.ofHours(5));
    Retention retention =
        Retention.by(CalendarPeriod.DAY)
            .withCohorts(Cohorts.RECURRING)
            .withActivity(event -> "A".equals(event.name()));

    PAssert.that(
            events
                .apply(funnel)
                .apply(
                    "Times",
                    MapElements.into(TypeDescriptors.strings())
                        .via(one -> one.stepTimes().toString())))
        .containsInAnyOrder(
            trails("person").stream()
                .map(trail -> furthest(trail, "ABC", 300, within(0, 99)))
                .filter(times -> !times.isEmpty())
                .map(Object::toString)
                .toList());
    PAssert.that(
            events
                .apply(retention)
                .apply(
                    "Cells",
                    MapElements.into(TypeDescriptors.strings())
                        .via(one -> one.cohort() + " " + one.period())))
        .containsInAnyOrder(returns("person", /* firstOnly= */ false, 0, 99));
    pipeline.run().waitUntilFinish();
  }

  private static Map<String, String> flags(String per, int from, int to) {
    return new HashMap<>(
        Map.of("per", per, "from", day(from).toString(), "to", day(to).toString()));
  }

  private static LocalDate day(long index) {
    return LocalDate.of(2026, 3, 1).plusDays(index);
  }

  private static long dayOf(Event event) {
    return START.until(event.time(), ChronoUnit.DAYS);
  }

  private static Predicate<Event> within(int from, int to) {
    return event -> dayOf(event) >= from && dayOf(event) <= to;
  }

  private static Collection<List<Event>> trails(String per) {
    boolean isByPerson = per.equals("person");
    return EVENTS.stream()
        .filter(event -> isByPerson || event.visitorId() != null)
        .collect(
            Collectors.groupingBy(event -> isByPerson ? personOf(event) : event.visitor().key()))
        .values();
  }

  private static String personOf(Event event) {
    Event before = null;
    Event after = null;
    boolean isPast = false;
    for (Event other : EVENTS) {
      isPast |= Objects.equals(other.eventId(), event.eventId());
      if (other.userId() != null && Objects.equals(other.visitorId(), event.visitorId())) {
        before = isPast ? before : other;
        after = isPast && after == null ? other : after;
      }
    }
    return Stream.of(event, near(before, event), near(after, event), before, after)
        .filter(login -> login != null && login.userId() != null)
        .map(login -> "user " + requireNonNull(login).userId())
        .findFirst()
        .orElse("device " + event.visitorId());
  }

  private static @Nullable Event near(@Nullable Event login, Event event) {
    return login != null
            && Duration.between(login.time(), event.time()).abs().toMinutes() <= GAP_MINUTES
        ? login
        : null;
  }

  private static List<Instant> furthest(
      List<Event> trail, String steps, int minutes, Predicate<Event> mayBegin) {
    List<Instant> best = List.of();
    for (int start = 0; start < trail.size(); start++) {
      Event first = trail.get(start);
      if (mayBegin.test(first) && steps.startsWith(requireNonNull(first.name()))) {
        List<Instant> times = new ArrayList<>();
        for (Event event : trail.subList(start, trail.size())) {
          if (steps.startsWith(requireNonNull(event.name()), times.size())
              && !event.time().isAfter(first.time().plusSeconds(minutes * 60L))) {
            times.add(event.time());
          }
        }
        best = times.size() > best.size() ? times : best;
      }
    }
    return best;
  }

  private static List<String> returns(String per, boolean firstOnly, int from, int to) {
    List<String> returns = new ArrayList<>();
    for (List<Event> trail : trails(per)) {
      List<Long> days =
          trail.stream()
              .filter(event -> "A".equals(event.name()))
              .map(TrailsAgreementTest::dayOf)
              .distinct()
              .toList();
      for (long cohort : firstOnly ? Iterables.limit(days, 1) : days) {
        days.stream()
            .filter(active -> cohort >= from && active >= cohort && active <= to)
            .forEach(active -> returns.add(day(cohort) + " " + (active - cohort)));
      }
    }
    return returns;
  }
}
