package dev.footfall.spend.internal;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.Event;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.totals.internal.Totals;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Cost that is known only by account, day and campaign.
 *
 * @param days each day's cost by campaign
 */
public record Spend(Map<Totals.AccountDay, Map<String, BigDecimal>> days) {
  public static final Spend NONE = new Spend(Map.of());

  /** The account of rows that name none, until it is known which one there is. */
  static final String UNNAMED = "";

  /** This, with newer figures in place of those for the same day and campaign. */
  Spend updatedBy(Spend newer) {
    Map<Totals.AccountDay, Map<String, BigDecimal>> all = new HashMap<>(days);
    newer.days.forEach(
        (day, costs) -> {
          Map<String, BigDecimal> merged = new HashMap<>(on(day));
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
    Map<Totals.AccountDay, Map<String, BigDecimal>> named = new HashMap<>();
    days.forEach(
        (day, costs) -> {
          String account = day.account().equals(UNNAMED) ? onlyOf(accounts) : day.account();
          Map<String, BigDecimal> sums =
              named.computeIfAbsent(
                  new Totals.AccountDay(account, day.day()), absent -> new HashMap<>());
          costs.forEach((campaign, cost) -> sums.merge(campaign, cost, BigDecimal::add));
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

  /** A day's cost by campaign. */
  public Map<String, BigDecimal> on(Totals.AccountDay day) {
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
                out.writeString(cost.getKey());
                out.writeDecimal(cost.getValue());
              });
        });
  }

  static Spend decode(Decoder in) {
    Map<Totals.AccountDay, Map<String, BigDecimal>> days = new HashMap<>();
    for (int daysLeft = in.readInt(); daysLeft > 0; daysLeft--) {
      Map<String, BigDecimal> costs = new HashMap<>();
      days.put(new Totals.AccountDay(in.readString(), in.readInt()), costs);
      for (int left = in.readInt(); left > 0; left--) {
        costs.put(in.readString(), in.readDecimal());
      }
    }
    return new Spend(days);
  }
}
