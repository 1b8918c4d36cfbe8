package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableList;
import dev.footfall.behaviour.internal.Audience;
import dev.footfall.behaviour.internal.EventsTable;
import dev.footfall.behaviour.internal.FunnelQuestion;
import dev.footfall.behaviour.internal.Question;
import dev.footfall.behaviour.internal.RetentionQuestion;
import dev.footfall.behaviour.internal.Unit;
import dev.footfall.condition.internal.Condition;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.retention.CalendarPeriod;
import dev.footfall.retention.Cohorts;
import dev.footfall.trail.internal.People;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A funnel or a retention table as flags or a request's parameters ask for it, checked as far as
 * can be without the folder.
 *
 * @param conditions those that the user wrote
 */
public record QuestionSettings(Audience audience, List<Condition> conditions, Maker maker) {
  private static final List<String> SHARED = List.of("account", "from", "to", "by", "per");

  /** The names that {@link #ofFunnel} reads. */
  public static final ImmutableList<String> OF_FUNNEL =
      ImmutableList.<String>builder().add("steps", "window").addAll(SHARED).build();

  /** The names that {@link #ofRetention} reads. */
  public static final ImmutableList<String> OF_RETENTION =
      ImmutableList.<String>builder().add("period", "event", "cohorts").addAll(SHARED).build();

  /** Puts the question to a table. */
  public interface Maker {
    Question<?> make(EventsTable table, Audience audience) throws IOException;
  }

  /** From each name's value. A message puts a prefix, such as {@code --}, before a name. */
  public static QuestionSettings ofFunnel(
      Function<String, @Nullable String> values, String prefix) {
    String text =
        FlagValues.required(
            values.apply("steps"), "steps", "'kind=product_view > kind=conversion'");
    List<Condition> steps = Condition.parseSteps(prefix + "steps", text);
    Duration window =
        FlagValues.duration("window", requireNonNullElse(values.apply("window"), "1d"));
    return new QuestionSettings(
        audienceOf(values),
        steps,
        (table, audience) -> FunnelQuestion.of(table, audience, steps, window));
  }

  /** As {@link #ofFunnel}. */
  public static QuestionSettings ofRetention(
      Function<String, @Nullable String> values, String prefix) {
    String text = values.apply("event");
    Condition event = text == null ? null : Condition.parse(prefix + "event", text);
    CalendarPeriod period = choice(values, "period", CalendarPeriod.WEEK);
    Cohorts cohorts = choice(values, "cohorts", Cohorts.FIRST);
    Audience whom = audienceOf(values);
    if (whom.per() == Unit.SESSION) {
      throw FlagValues.wrong("per", "session", "for retention. Count by person or visitor.");
    }
    return new QuestionSettings(
        whom,
        event == null ? List.of() : List.of(event),
        (table, audience) -> RetentionQuestion.of(table, audience, event, period, cohorts));
  }

  /** A folder's events, whose people go by the flags that it was analyzed with. */
  public static EventsTable eventsOf(AnalyzedFolder folder) throws IOException {
    long gap = micros(folder, "sessionGap", Defaults.SESSION_GAP);
    return new EventsTable(
        folder, new People(gap, Math.max(gap, micros(folder, "lookback", Defaults.LOOKBACK))));
  }

  private static long micros(AnalyzedFolder folder, String flag, long byDefault) {
    String text = folder.flags().get(flag);
    return text == null || text.equalsIgnoreCase("session")
        ? byDefault
        : Micros.of(FlagValues.duration(flag, text), flag);
  }

  private static Audience audienceOf(Function<String, @Nullable String> values) {
    DayRange days = DayRange.of(values.apply("from"), values.apply("to"));
    String account = values.apply("account");
    return new Audience(
        account == null ? null : Set.of(account),
        days.from(),
        days.to(),
        choice(values, "per", Unit.PERSON),
        values.apply("by"));
  }

  private static <E extends Enum<E>> E choice(
      Function<String, @Nullable String> values, String name, E byDefault) {
    String text = values.apply(name);
    return text == null ? byDefault : FlagValues.choice(name, text, byDefault.getDeclaringClass());
  }
}
