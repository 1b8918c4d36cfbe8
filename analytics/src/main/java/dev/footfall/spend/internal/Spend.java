package dev.footfall.spend.internal;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.totals.internal.Totals;
import dev.footfall.touch.Tags;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Cost that is known only by account, day and campaign, and perhaps by source and channel.
 *
 * @param days each day's costs
 */
public record Spend(Map<Totals.AccountDay, Map<Tags, BigDecimal>> days) {
  public static final Spend NONE = new Spend(Map.of());

  /** The account of rows that name none, until it is known which one there is. */
  static final String UNNAMED = "";

  /**
   * This, with newer figures in place of those for the same day and campaign, unless the two name
   * different sources or channels.
   */
  Spend updatedBy(Spend newer) {
    Map<Totals.AccountDay, Map<Tags, BigDecimal>> all = new HashMap<>(days);
    newer.days.forEach(
        (day, costs) -> {
          Map<Tags, BigDecimal> merged = new HashMap<>(on(day));
          Multimap<String, Tags> restated =
              Multimaps.index(costs.keySet(), tags -> Strings.nullToEmpty(tags.campaign()));
          merged
              .keySet()
              .removeIf(
                  old ->
                      restated.get(Strings.nullToEmpty(old.campaign())).stream()
                          .anyMatch(tags -> tags.isPartOf(old) || old.isPartOf(tags)));
          merged.putAll(costs);
          all.put(day, merged);
        });
    return new Spend(all);
  }

  /** The days on which another differs from this. */
  public Set<Totals.AccountDay> daysChangedIn(Spend other) {
    return Sets.filter(
        Sets.union(days.keySet(), other.days.keySet()), day -> !on(day).equals(other.on(day)));
  }

  /** With the rows that name no account given to the only one of those that there are. */
  public Spend among(Set<String> accounts) {
    Map<Totals.AccountDay, Map<Tags, BigDecimal>> named = new HashMap<>();
    days.forEach(
        (day, costs) -> {
          String account = day.account().equals(UNNAMED) ? onlyOf(accounts) : day.account();
          Map<Tags, BigDecimal> sums =
              named.computeIfAbsent(
                  new Totals.AccountDay(account, day.day()), absent -> new HashMap<>());
          costs.forEach((tags, cost) -> sums.merge(tags, cost, BigDecimal::add));
        });
    return new Spend(named);
  }

  /** Whether every row named its account. */
  public boolean isAllNamed() {
    return days.keySet().stream().noneMatch(day -> day.account().equals(UNNAMED));
  }

  private static String onlyOf(Set<String> accounts) {
    if (accounts.size() > 1) {
      throw new UnusableInputException(
          "--spend has rows with no account, and there are several: "
              + Spelling.few(List.copyOf(new TreeSet<>(accounts)))
              + ". Add a column named account.");
    }
    return accounts.stream().findFirst().orElse(Event.DEFAULT_ACCOUNT);
  }

  /** Every campaign that it names. */
  Set<String> campaigns() {
    return days.values().stream()
        .flatMap(costs -> costs.keySet().stream())
        .map(Tags::campaign)
        .filter(Objects::nonNull)
        .collect(Collectors.toSet());
  }

  /** With every name in lower case. */
  public Spend inLowerCase() {
    Map<Totals.AccountDay, Map<Tags, BigDecimal>> lower = new HashMap<>();
    days.forEach(
        (day, costs) -> {
          Map<Tags, BigDecimal> sums = lower.computeIfAbsent(day, absent -> new HashMap<>());
          costs.forEach((tags, cost) -> sums.merge(tags.inLowerCase(), cost, BigDecimal::add));
        });
    return new Spend(lower);
  }

  /** A day's costs. */
  public Map<Tags, BigDecimal> on(Totals.AccountDay day) {
    return days.getOrDefault(day, Map.of());
  }

  /** Without some epoch days, in any account. */
  Spend without(Set<Integer> epochDays) {
    return new Spend(Map.copyOf(Maps.filterKeys(days, day -> !epochDays.contains(day.day()))));
  }

  void encode(Encoder out) {
    out.writeList(
        days.keySet(),
        day -> {
          out.writeString(day.account());
          out.writeLong(day.day());
          out.writeList(
              on(day).entrySet(),
              cost -> {
                cost.getKey().encode(out);
                out.writeDecimal(cost.getValue());
              });
        });
  }

  static Spend decode(Decoder in, int version) {
    Map<Totals.AccountDay, Map<Tags, BigDecimal>> days = new HashMap<>();
    for (int daysLeft = in.readInt(); daysLeft > 0; daysLeft--) {
      Map<Tags, BigDecimal> costs = new HashMap<>();
      days.put(new Totals.AccountDay(in.readString(), in.readInt()), costs);
      for (int left = in.readInt(); left > 0; left--) {
        Tags tags = version == 1 ? new Tags(in.readString(), null, null) : Tags.decode(in, version);
        costs.put(tags, in.readDecimal());
      }
    }
    return new Spend(days);
  }
}
