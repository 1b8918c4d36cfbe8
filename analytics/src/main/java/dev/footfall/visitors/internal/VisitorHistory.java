package dev.footfall.visitors.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.export.internal.VisitorRecords;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One visitor's or person's years, folded from {@link Fact}s in their order. */
final class VisitorHistory implements VisitorRecords.Fold {
  private static final Fact[] FACTS = Fact.values();

  private final SortedMap<Integer, YearOfVisits> years = new TreeMap<>();
  private final SortedSet<String> devices = new TreeSet<>();
  private final Consumer<VisitorHistory> whenWhole;
  private @Nullable YearOfVisits ofLatestSession;
  private @Nullable String latestRefund;
  private boolean bought;

  VisitorHistory(Consumer<VisitorHistory> whenWhole) {
    this.whenWhole = whenWhole;
  }

  @Override
  public void add(Decoder record) {
    switch (FACTS[record.readByte()]) {
      case ORDER -> bought = true;
      case LINE -> addLine(record.readString(), record.readBoolean());
      case ACTIVITY -> addActivity(record.readFixedLong() ^ Long.MIN_VALUE, record);
      case DEVICE -> devices.add(record.readString());
      case SESSIONLESS ->
          years.computeIfAbsent(record.readInt(), year -> new YearOfVisits()).addSales(record);
    }
  }

  @Override
  public void end() {
    whenWhole.accept(this);
  }

  /** A person's visitor ids. */
  SortedSet<String> devices() {
    return devices;
  }

  boolean bought() {
    return bought;
  }

  /** The years that have a session, a refund or an amendment. */
  Set<Integer> years() {
    return years.keySet();
  }

  /** A year's totals, which are zero if it has no session. */
  YearOfVisits year(int year) {
    return years.getOrDefault(year, new YearOfVisits());
  }

  private void addLine(String conversionId, boolean isLine) {
    if (isLine) {
      bought |= !conversionId.equals(latestRefund);
    } else {
      latestRefund = conversionId;
    }
  }

  private void addActivity(long time, Decoder record) {
    boolean isSection = record.readBoolean();
    if (!isSection) {
      ofLatestSession = years.computeIfAbsent(record.readInt(), year -> new YearOfVisits());
      ofLatestSession.addSession(time, record);
    } else if (ofLatestSession != null) {
      record.skip(Long.BYTES);
      ofLatestSession.addSection(record.readString());
    }
  }
}
