package dev.footfall.behaviour.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.event.internal.Micros;
import dev.footfall.funnel.internal.Climb;
import dev.footfall.funnel.internal.Furthest;
import dev.footfall.trail.internal.Moment;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A funnel's counts. It keeps each person's time to each step, so that the medians are exact. */
final class FunnelTally implements Question.Tally<FunnelQuestion.Step> {
  private static final int PLACES = 6;

  private final FunnelQuestion question;
  private final Audience audience;
  private final Furthest furthest;
  private final Map<@Nullable String, List<Counts>> byLabel = new HashMap<>();

  private static final class Counts {
    private final LongArrayList waits = new LongArrayList();
    private long count;
    private long open;
  }

  FunnelTally(FunnelQuestion question) {
    this.question = question;
    this.audience = question.selection().audience();
    this.furthest = new Furthest(question.steps(), question.window());
    if (audience.by() == null) {
      stepsOf(null);
    }
  }

  @Override
  public void add(List<Moment> trail) {
    Climb best = furthest.of(trail, audience.from().toEpochDay(), audience.to().toEpochDay());
    if (best == null) {
      return;
    }
    boolean mayGoOn =
        question.isOpen(furthest.latestStart())
            && (audience.per() != Unit.SESSION
                || trail.get(trail.size() - 1).time() >= question.selection().allFrom());
    List<Counts> steps = stepsOf(best.label());
    for (int i = 0; i < steps.size(); i++) {
      Counts step = steps.get(i);
      if (i >= best.reached()) {
        step.open += mayGoOn ? 1 : 0;
      } else {
        step.count++;
        if (i > 0) {
          step.waits.add(best.timeOf(i) - best.timeOf(i - 1));
        }
      }
    }
  }

  @CanIgnoreReturnValue
  private List<Counts> stepsOf(@Nullable String label) {
    List<Counts> steps = byLabel.get(label);
    if (steps == null) {
      steps = Stream.generate(Counts::new).limit(question.steps()).toList();
      byLabel.put(label, steps);
      Labels.checkCount(byLabel.size(), audience);
    }
    return steps;
  }

  @Override
  public void encode(Encoder out) {
    out.writeLong(byLabel.size());
    byLabel.forEach(
        (label, steps) -> {
          out.writeString(label);
          for (Counts step : steps) {
            out.writeLong(step.count);
            out.writeLong(step.open);
            out.writeLong(step.waits.size());
            step.waits.longStream().forEach(out::writeLong);
          }
        });
  }

  @Override
  public void merge(Decoder in) {
    for (int labels = in.readInt(); labels > 0; labels--) {
      for (Counts step : stepsOf(in.readNullableString())) {
        step.count += in.readLong();
        step.open += in.readLong();
        for (int waits = in.readInt(); waits > 0; waits--) {
          step.waits.add(in.readLong());
        }
      }
    }
  }

  /** The label that most people began with comes first. */
  @Override
  public List<FunnelQuestion.Step> rows() {
    List<@Nullable String> labels = new ArrayList<>(byLabel.keySet());
    labels.sort(Labels.ORDER);
    labels.sort((a, b) -> Long.compare(stepsOf(b).get(0).count, stepsOf(a).get(0).count));
    List<FunnelQuestion.Step> rows = new ArrayList<>();
    for (String label : labels) {
      List<Counts> steps = stepsOf(label);
      for (int i = 0; i < steps.size(); i++) {
        Counts step = steps.get(i);
        rows.add(
            new FunnelQuestion.Step(
                label,
                i + 1,
                question.selection().conditions().get(i).text(),
                step.count,
                quotient(step.count, steps.get(0).count),
                median(step.waits),
                step.open));
      }
    }
    return rows;
  }

  private static @Nullable BigDecimal median(LongArrayList waits) {
    int size = waits.size();
    if (size == 0) {
      return null;
    }
    LongArrays.radixSort(waits.elements(), 0, size);
    return quotient(waits.getLong((size - 1) / 2) + waits.getLong(size / 2), 2 * Micros.SECOND);
  }

  private static @Nullable BigDecimal quotient(long part, long whole) {
    if (whole == 0) {
      return null;
    }
    BigDecimal exact =
        BigDecimal.valueOf(part)
            .divide(BigDecimal.valueOf(whole), PLACES, RoundingMode.HALF_EVEN)
            .stripTrailingZeros();
    return exact.setScale(Math.max(0, exact.scale()));
  }
}
