package dev.footfall.options.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.footfall.analysis.internal.AnalysisPlan;
import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Model;
import dev.footfall.currency.internal.Rates;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.Rule;
import dev.footfall.session.SessionBasis;
import dev.footfall.session.Sessionize;
import dev.footfall.session.internal.SessionRule;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spend.internal.ChannelsFile;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.table.internal.Table;
import dev.footfall.table.internal.TableSchemas;
import dev.footfall.totals.internal.VisitorDayRule;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns the flags of {@code analyze}, with none left out, into the rules and tables that they mean.
 */
public final class AnalyzeSettings {
  private final Map<String, String> flags;

  private AnalyzeSettings(Map<String, String> flags) {
    this.flags = flags;
  }

  /** The plan for flags as {@link KeptFlags} gives them. It reads the rates, if there are any. */
  public static AnalysisPlan plan(Map<String, String> flags) throws IOException {
    AnalyzeSettings settings = new AnalyzeSettings(flags);
    SourceSettings source = SourceSettings.of(flags);
    String tables = settings.text("tables");
    Rates rates = settings.rates();
    String spend = flags.get("spend");
    return new AnalysisPlan(
        settings.rules(),
        tables.equals("all")
            ? EnumSet.allOf(Table.class)
            : FlagValues.choices("tables", tables, Table.class),
        new TableSchemas(source.keep(), source.metrics(), flags.containsKey(TableSchemas.BEGUN_IN)),
        ChannelsFile.groupsIn(flags),
        FlagValues.choice("sketchSize", settings.text("sketchSize"), SketchSize.class),
        FlagValues.sampler(settings.text("sample")),
        rates,
        spend == null
            ? null
            : new SpendFile(
                spend,
                source.account(),
                source.encoding(),
                source.decimalMark(),
                rates,
                Boolean.parseBoolean(flags.get("keepCase"))),
        Micros.of(settings.duration("allowedLateness"), "lateness"),
        FlagValues.share("maxRejectShare", settings.text("maxRejectShare")));
  }

  /** What a touch is in a folder. One of version 1 lacks some of these flags. */
  static TouchRules touchRules(Map<String, String> flags) {
    return TouchRules.create()
        .withKinds(
            FlagValues.choices(
                "touches", flags.getOrDefault("touches", "campaign"), TouchKind.class))
        .withIgnoredReferrers(
            Splitter.on(',')
                .omitEmptyStrings()
                .splitToList(flags.getOrDefault("ignoreReferrers", "")))
        .withKeptCase(Boolean.parseBoolean(flags.getOrDefault("keepCase", "true")))
        .withGroups(ChannelsFile.groupsIn(flags));
  }

  /** Saved states are read back in this order, so a new rule needs a new state file version. */
  private List<Rule> rules() {
    TouchRules touches = touchRules(flags);
    for (String flag : List.of("halfLife", "heartbeat")) {
      if (duration(flag).isZero()) {
        throw FlagValues.wrong(flag, text(flag), "above 0.");
      }
    }
    Attribute attribute =
        Attribute.create()
            .withModels(FlagValues.choices("models", text("models"), Model.class))
            .withTouchRules(touches)
            .withRefundWindow(duration("refundWindow"))
            .withHalfLife(duration("halfLife"))
            .withSessionGap(duration("sessionGap"))
            .withClickWindow(duration("clickWindow"))
            .withViewWindow(duration("viewWindow"));
    Sessionize sessionize =
        Sessionize.create()
            .withGap(duration("sessionGap"))
            .withPings(duration("heartbeat"), duration("minimumVisit"))
            .withBasis(FlagValues.choice("sessionsBy", text("sessionsBy"), SessionBasis.class))
            .withOrderMemory(duration("refundWindow"))
            .withTouchRules(touches);
    if (text("lookback").equals("session")) {
      attribute = attribute.withSessionLookback();
    } else {
      attribute = attribute.withLookback(duration("lookback"));
    }
    return List.of(
        Deduplicate.create().withWindow(duration("dedupWindow")).rule(),
        ((SessionRule) sessionize.rule()).withMarks(),
        attribute.rule(),
        new VisitorDayRule());
  }

  private @Nullable Rates rates() throws IOException {
    String currency = flags.get("currency");
    if (currency == null && flags.containsKey("rates")) {
      throw new UnusableInputException(
          "--rates needs the currency that they lead to. Pass --currency, such as --currency=USD.");
    }
    return currency == null
        ? null
        : Rates.load(currency, flags.get("rates"), SourceSettings.of(flags).decimalMark());
  }

  private Duration duration(String flag) {
    return FlagValues.duration(flag, text(flag));
  }

  private String text(String flag) {
    return requireNonNull(flags.get(flag), flag);
  }
}
