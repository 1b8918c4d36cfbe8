package dev.footfall.options.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.footfall.attribution.Attribute;
import dev.footfall.attribution.Model;
import dev.footfall.currency.internal.Rates;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.internal.Micros;
import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import dev.footfall.mark.internal.VisitorDayRule;
import dev.footfall.order.MatchOrders;
import dev.footfall.person.IdentifyPeople;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.FolderTables;
import dev.footfall.schema.internal.Table;
import dev.footfall.schema.internal.TotalsSummarizer;
import dev.footfall.session.SessionBasis;
import dev.footfall.session.Sessionize;
import dev.footfall.session.internal.SessionRule;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spend.internal.ChannelsFile;
import dev.footfall.spend.internal.SpendFile;
import dev.footfall.stage.internal.AnalysisPlan;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Turns the flags of {@code analyze}, with none left out, into the rules and tables that they mean.
 */
public final class AnalyzeSettings {
  private final Map<String, String> flags;

  private AnalyzeSettings(Map<String, String> flags) {
    this.flags = flags;
  }

  /** Whose touches share a conversion. */
  enum AttributeBy {
    PERSON,
    VISITOR
  }

  /** What an ordinary run does with late rows and corrected files. */
  enum LateRows {
    MEND,
    REJECT
  }

  /**
   * The plan for flags as {@link KeptFlags} gives them. It reads the rates, if there are any.
   *
   * @param kept the folder's flags before the run
   */
  public static AnalysisPlan plan(Map<String, String> flags, Map<String, String> kept)
      throws IOException {
    AnalyzeSettings settings = new AnalyzeSettings(flags);
    SourceSettings source = SourceSettings.of(flags);
    Set<Table> tables =
        settings.text("tables").equals("all")
            ? EnumSet.allOf(Table.class)
            : FlagValues.choices("tables", settings.text("tables"), Table.class);
    Rates rates = settings.rates();
    String spend = flags.get("spend");
    return new AnalysisPlan(
        settings.rules(),
        new FolderTables(
            tables,
            ExtraColumns.of(flags),
            ChannelsFile.groupsIn(flags),
            Extensions.load(),
            FolderTables.addedIn(kept)),
        new TotalsSummarizer(
            tables,
            FlagValues.choice("sketchSize", settings.text("sketchSize"), SketchSize.class),
            spend == null
                ? null
                : new SpendFile(
                    spend, source.account(), source.encoding(), source.decimalMark(), rates),
            Boolean.parseBoolean(flags.get("keepCase"))),
        source.keep(),
        source.metrics(),
        FlagValues.sampler(settings.text("sample")),
        rates,
        Micros.of(settings.duration("allowedLateness"), "lateness"),
        FlagValues.share("maxRejectShare", settings.text("maxRejectShare")));
  }

  /** The rules that wrote a folder's state, as far as they are loaded, given its kept flags. */
  public static Map<FoldKey, List<Rule>> rulesOf(Map<String, String> kept) {
    return new AnalyzeSettings(KeptFlags.withDefaults(kept)).rules();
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

  private Map<FoldKey, List<Rule>> rules() {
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
    IdentifyPeople people = IdentifyPeople.create().withSessionGap(duration("sessionGap"));
    if (text("lookback").equals("session")) {
      attribute = attribute.withSessionLookback();
    } else {
      attribute = attribute.withLookback(duration("lookback"));
      people = people.withMemory(duration("lookback"));
    }
    if (FlagValues.choice("attributeBy", text("attributeBy"), AttributeBy.class)
        == AttributeBy.PERSON) {
      attribute = attribute.acrossDevices();
    }
    MatchOrders orders =
        MatchOrders.create()
            .withSessionGap(duration("sessionGap"))
            .withRefundWindow(duration("refundWindow"));
    Map<FoldKey, List<Rule>> rules = new EnumMap<>(FoldKey.class);
    rules.put(FoldKey.ORDER, Lists.newArrayList(orders.rule()));
    rules.put(
        FoldKey.VISITOR,
        Lists.newArrayList(
            Deduplicate.create().withWindow(duration("dedupWindow")).rule(),
            people.rule(),
            ((SessionRule) sessionize.rule()).withMarks(),
            attribute.rule(),
            new VisitorDayRule()));
    rules.put(FoldKey.PERSON, Lists.newArrayList(attribute.personRule()));
    Extensions.addRules(rules);
    return rules;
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
