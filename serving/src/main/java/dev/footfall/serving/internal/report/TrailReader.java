package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.Multimap;
import dev.footfall.behaviour.internal.Audience;
import dev.footfall.behaviour.internal.EventsTable;
import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.behaviour.internal.LocalTrails;
import dev.footfall.behaviour.internal.RetentionQuestion;
import dev.footfall.behaviour.internal.Selection;
import dev.footfall.behaviour.internal.Unit;
import dev.footfall.condition.internal.Condition;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.options.internal.ShopFunnel;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.trail.internal.Moment;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Follows people through {@code events}, for the cohorts and the funnel of some accounts. */
record TrailReader(EventsTable events, ShopFunnel funnel, Map<String, AccountFigures> accounts) {
  /** The first condition of a selection, in the bits of a {@link Moment}. */
  private static final int ON_THE_SITE = 1;

  void read() throws IOException {
    // A file of version 1 has no names of events, by which the steps in the middle go.
    List<Integer> steps =
        !funnel.isDefault() || events.has("event_name")
            ? IntStream.range(0, funnel.steps().size()).boxed().toList()
            : List.of(0, funnel.steps().size() - 1);
    Map<String, Integer> met = readCohorts(funnel.isDefault() ? steps : List.of());

    // A default step that a site never sends would make it seem that nobody got past it.
    Multimap<List<Integer>, String> alike = HashMultimap.create();
    for (String account : accounts.keySet()) {
      int bits = met.getOrDefault(account, 0) >>> 1;
      alike.put(
          steps.stream()
              .filter(step -> !funnel.isDefault() || (bits >>> steps.indexOf(step) & 1) != 0)
              .toList(),
          account);
    }
    for (Map.Entry<List<Integer>, Collection<String>> group : alike.asMap().entrySet()) {
      readFunnel(group.getKey(), group.getValue());
    }
  }

  /** Also tries some steps, and gives for each account the bits of the conditions that were met. */
  private Map<String, Integer> readCohorts(List<Integer> tried) throws IOException {
    Selection visits =
        RetentionQuestion.of(
                events, all(accounts.keySet()), null, CalendarPeriod.DAY, Cohorts.FIRST)
            .selection();
    List<Condition> conditions = new ArrayList<>(visits.conditions());
    conditions.addAll(pick(funnel.steps(), tried));
    Map<String, Integer> met = new HashMap<>();
    LocalTrails.forEach(
        events.folder(),
        new Selection(
            visits.audience(),
            visits.people(),
            conditions,
            visits.firstDay(),
            visits.lastDay(),
            visits.ignoresRepeats(),
            visits.allFrom()),
        (account, trail) -> {
          met.merge(
              account,
              trail.stream().mapToInt(Moment::matches).reduce(0, (a, b) -> a | b),
              (a, b) -> a | b);
          of(account)
              .cohorts
              .add(trail.stream().filter(moment -> (moment.matches() & ON_THE_SITE) != 0).toList());
        });
    accounts
        .values()
        .forEach(account -> account.cohorts.grids.values().forEach(DayTable::closeDays));
    return met;
  }

  private void readFunnel(List<Integer> steps, Collection<String> names) throws IOException {
    List<String> counted = pick(funnel.names(), steps);
    List<String> absent = funnel.names().stream().filter(name -> !counted.contains(name)).toList();
    FunnelDays.Steps described =
        new FunnelDays.Steps(counted, absent, FlagValues.spell(funnel.window()));
    names.forEach(name -> of(name).funnel = new FunnelDays(described));
    if (steps.isEmpty()) {
      return;
    }
    // Each account's data has its own end, which says whose attempts are still open.
    Map<String, FunnelQuestion> questions = new HashMap<>();
    for (String name : names) {
      questions.put(name, question(steps, List.of(name)));
    }
    LocalTrails.forEach(
        events.folder(),
        question(steps, names).selection(),
        (account, trail) -> of(account).funnel.add(requireNonNull(questions.get(account)), trail));
  }

  private FunnelQuestion question(List<Integer> steps, Collection<String> names)
      throws IOException {
    return FunnelQuestion.of(events, all(names), pick(funnel.steps(), steps), funnel.window());
  }

  private AccountFigures of(String account) {
    return requireNonNull(accounts.get(account));
  }

  private static Audience all(Collection<String> names) {
    return new Audience(Set.copyOf(names), LocalDate.MIN, LocalDate.MAX, Unit.PERSON, null);
  }

  private static <T> List<T> pick(List<T> all, List<Integer> places) {
    return places.stream().map(all::get).toList();
  }
}
