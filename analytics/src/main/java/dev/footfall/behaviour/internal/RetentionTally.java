package dev.footfall.behaviour.internal;

import static java.util.Objects.requireNonNull;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.retention.internal.Memberships;
import dev.footfall.trail.internal.Moment;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A retention table's counts: for each label and cohort, one for each period up to the last. */
final class RetentionTally implements Question.Tally<RetentionQuestion.Cell> {
  private static final int MOST_CELLS = 1_000_000;

  private final RetentionQuestion question;
  private final Audience audience;
  private final Memberships memberships;
  private final Map<@Nullable String, Int2ObjectMap<long[]>> byLabel = new HashMap<>();
  private long cells;

  RetentionTally(RetentionQuestion question) {
    this.question = question;
    this.audience = question.selection().audience();
    this.memberships =
        new Memberships(
            question.period(),
            question.cohorts(),
            (label, cohort, later) -> countsOf(label, cohort)[later]++);
  }

  @Override
  public void add(List<Moment> trail) {
    boolean isKnown =
        question.cohorts() == Cohorts.FIRST
            && !trail.isEmpty()
            && trail.get(0).day() < audience.from().toEpochDay();
    if (!isKnown) {
      trail.forEach(memberships::add);
      memberships.clear();
    }
  }

  private long[] countsOf(@Nullable String label, int cohort) {
    Int2ObjectMap<long[]> cohorts =
        byLabel.computeIfAbsent(label, absent -> new Int2ObjectOpenHashMap<>());
    long[] counts = cohorts.get(cohort);
    if (counts == null) {
      int periods = question.period().numberOf((int) question.selection().lastDay()) - cohort + 1;
      Labels.checkCount(byLabel.size(), audience);
      cells += periods;
      if (cells > MOST_CELLS) {
        throw new AnswerTooLargeException(
            "The table would have over a million rows. Choose a longer period or fewer days.");
      }
      counts = new long[periods];
      cohorts.put(cohort, counts);
    }
    return counts;
  }

  @Override
  public void encode(Encoder out) {
    out.writeLong(byLabel.values().stream().mapToInt(Map::size).sum());
    byLabel.forEach(
        (label, cohorts) ->
            cohorts.forEach(
                (cohort, counts) -> {
                  out.writeString(label);
                  out.writeLong(cohort);
                  Arrays.stream(counts).forEach(out::writeLong);
                }));
  }

  @Override
  public void merge(Decoder in) {
    for (int left = in.readInt(); left > 0; left--) {
      long[] counts = countsOf(in.readNullableString(), in.readInt());
      Arrays.setAll(counts, later -> counts[later] + in.readLong());
    }
  }

  @Override
  public List<RetentionQuestion.Cell> rows() {
    CalendarPeriod period = question.period();
    // More events of the newest day may be to come.
    long lastWholeDay = Math.min(question.dataEnd() - 1L, question.selection().lastDay());
    List<@Nullable String> labels = new ArrayList<>(byLabel.keySet());
    labels.sort(Labels.ORDER);
    List<RetentionQuestion.Cell> rows = new ArrayList<>();
    for (String label : labels) {
      for (int cohort :
          requireNonNull(byLabel.get(label)).keySet().intStream().sorted().toArray()) {
        long[] counts = countsOf(label, cohort);
        for (int later = 0; later < counts.length; later++) {
          boolean isOpen = period.firstDayOf(cohort + later + 1).toEpochDay() - 1 > lastWholeDay;
          rows.add(
              new RetentionQuestion.Cell(
                  label, period.firstDayOf(cohort), later, counts[0], counts[later], isOpen));
        }
      }
    }
    return rows;
  }
}
