package dev.footfall.options.internal;

import static java.util.Objects.requireNonNullElse;

import dev.footfall.attribution.internal.TouchPolicy;
import dev.footfall.event.internal.Defaults;
import dev.footfall.event.internal.Micros;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.PathsOptions;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.PathCredits;
import dev.footfall.paths.internal.PathModel;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.DecimalMark;
import java.nio.charset.Charset;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The checked flags of {@code paths}. Those that only a folder has are checked as they are asked
 * for.
 */
public final class PathsSettings {
  /** The tables that touches can be taken from. */
  private enum TouchTable {
    TOUCHES,
    EVENTS,
    SESSIONS
  }

  private final PathsOptions options;
  private final String input;
  private final Set<PathModel> models;
  private final int order;

  public PathsSettings(PathsOptions options) {
    this.options = options;
    this.input = FlagValues.onlyInput(options, "FOLDER");
    String named = options.getModels();
    this.models =
        named == null
            ? EnumSet.allOf(PathModel.class)
            : FlagValues.choices("models", named, PathModel.class);
    this.order = requireNonNullElse(options.getOrder(), 1);
    FlagValues.checkCount("order", order, PathCredits.HIGHEST_ORDER);
    if (!models.contains(PathModel.MARKOV)) {
      FlagValues.refuseUnused("order", options.getOrder(), "the model markov");
    }
  }

  /** What a touch is, by the flags that a folder was analyzed with. */
  public static TouchPolicy policyOf(Map<String, String> flags) {
    String lookback = flags.getOrDefault("lookback", "30d");
    boolean sameSession = lookback.equalsIgnoreCase("session");
    return new TouchPolicy(
        AnalyzeSettings.touchRules(flags),
        sameSession ? 0 : micros("lookback", lookback),
        sameSession,
        micros("halfLife", flags.getOrDefault("halfLife", "7d")),
        micros("sessionGap", flags.getOrDefault("sessionGap", Defaults.SESSION_GAP_MINUTES + "m")));
  }

  /** Whether a folder's credit crosses devices. That of version 1 does not. */
  public static boolean isByPerson(Map<String, String> flags) {
    return "person".equals(flags.get("attributeBy"));
  }

  public String input() {
    return input;
  }

  /** The models that were asked for, with no path yet. */
  public PathCredits newCredits() {
    return new PathCredits(models, order);
  }

  /** The encoding of a file, which refuses the flags of a folder. */
  public Charset ofFile() {
    if (Stream.of(
            options.getBy(),
            options.getFrom(),
            options.getTo(),
            options.getAccount(),
            options.getLookback(),
            options.getTouchesFrom())
        .anyMatch(Objects::nonNull)) {
      throw new UnusableInputException(
          "A table of paths has no days, accounts or touches to choose among. Leave out --by, --from, --to, --account, --lookback and --touchesFrom.");
    }
    return Charset.forName(FlagValues.encoding(requireNonNullElse(options.getEncoding(), "UTF-8")));
  }

  public @Nullable DecimalMark decimalMark() {
    String typed = options.getDecimalMark();
    return typed == null
        ? null
        : DecimalMark.valueOf(KeptFlags.spell("decimalMark", typed).toUpperCase(Locale.ROOT));
  }

  /** Whether the user said what earns the credit. */
  public boolean namesGrouping() {
    return options.getBy() != null;
  }

  /** The table to take touches from, if the user named one. */
  public Optional<Table> touchesFrom() {
    return Optional.ofNullable(options.getTouchesFrom())
        .map(
            text -> Table.valueOf(FlagValues.choice("touchesFrom", text, TouchTable.class).name()));
  }

  public JourneyRules rules(AnalyzedFolder folder) {
    FlagValues.refuseUnused("encoding", options.getEncoding(), "a table of paths, not a folder");
    Map<String, String> flags = new HashMap<>(folder.flags());
    if (options.getLookback() != null) {
      flags.put("lookback", options.getLookback());
    }
    DayRange days = DayRange.of(options.getFrom(), options.getTo());
    return new JourneyRules(
        policyOf(flags),
        isByPerson(flags),
        FlagValues.choice(
            "by", requireNonNullElse(options.getBy(), "channel"), JourneyRules.Grouping.class),
        options.getAccount(),
        days.from(),
        days.to());
  }

  private static long micros(String flag, String text) {
    return Micros.of(FlagValues.duration(flag, text), flag);
  }
}
