package dev.footfall.options.internal;

import static dev.footfall.options.internal.FlagValues.choice;
import static dev.footfall.options.internal.FlagValues.choices;
import static dev.footfall.options.internal.FlagValues.duration;
import static dev.footfall.options.internal.FlagValues.label;

import com.google.common.base.Splitter;
import dev.footfall.attribution.Model;
import dev.footfall.filerun.internal.Request;
import dev.footfall.filerun.internal.Source;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.format.internal.Format;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.schema.internal.Table;
import dev.footfall.session.SessionBasis;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spend.internal.ChannelsFile;
import dev.footfall.storage.internal.Storage;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import dev.footfall.uniques.internal.SketchSize;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The flags of {@code analyze} whose values an output folder keeps. Each has one spelling, so that
 * {@code 30m} and {@code PT30M} are no change.
 */
public final class KeptFlags {
  /** These may change from run to run without changing a row that is already final. */
  private static final Set<String> FREE =
      Set.of("allowedLateness", "maxRejectShare", "rates", "spend", "channels");

  private static final List<Flag> FLAGS =
      List.of(
          new Flag("format", AnalyzeOptions::getFormat, "", KeptFlags::format),
          new Flag("header", AnalyzeOptions::getHeader, "", Storage::normalize),
          text("columns", AnalyzeOptions::getColumns),
          text("timeFormat", AnalyzeOptions::getTimeFormat),
          new Flag("decimalMark", AnalyzeOptions::getDecimalMark, "", KeptFlags::decimalMark),
          text("kinds", AnalyzeOptions::getKinds),
          new Flag("encoding", AnalyzeOptions::getEncoding, "UTF-8", FlagValues::encoding),
          new Flag("timeZone", AnalyzeOptions::getTimeZone, "UTC", FlagValues::zone),
          text("account", AnalyzeOptions::getAccount),
          new Flag("keep", AnalyzeOptions::getKeep, "", KeptFlags::names),
          new Flag("metrics", AnalyzeOptions::getMetrics, "", KeptFlags::names),
          text("campaignFrom", AnalyzeOptions::getCampaignFrom),
          text("channelFrom", AnalyzeOptions::getChannelFrom),
          text("userFrom", AnalyzeOptions::getUserFrom),
          text("goal", AnalyzeOptions::getGoal),
          toggle("excludeBots", AnalyzeOptions::getExcludeBots, "true"),
          toggle("keepCase", AnalyzeOptions::getKeepCase, "false"),
          new Flag("namespaces", AnalyzeOptions::getNamespaces, "", KeptFlags::names),
          time("sessionGap", AnalyzeOptions::getSessionGap, "30m"),
          new Flag(
              "sessionsBy",
              AnalyzeOptions::getSessionsBy,
              "source",
              text -> label(choice("sessionsBy", text, SessionBasis.class))),
          time("heartbeat", AnalyzeOptions::getHeartbeat, "10s"),
          time("minimumVisit", AnalyzeOptions::getMinimumVisit, "5s"),
          time("dedupWindow", AnalyzeOptions::getDedupWindow, "1h"),
          new Flag(
              "touches",
              AnalyzeOptions::getTouches,
              "campaign,referrer",
              text -> FlagValues.spell(choices("touches", "campaign," + text, TouchKind.class))),
          new Flag("ignoreReferrers", AnalyzeOptions::getIgnoreReferrers, "", KeptFlags::hosts),
          new Flag("channels", AnalyzeOptions::getChannels, "", Storage::normalize),
          new Flag(
              "models",
              AnalyzeOptions::getModels,
              FlagValues.spell(EnumSet.complementOf(EnumSet.of(Model.PARTICIPATION))),
              text -> FlagValues.spell(choices("models", text, Model.class))),
          new Flag(
              "lookback",
              AnalyzeOptions::getLookback,
              "30d",
              text ->
                  text.equalsIgnoreCase("session")
                      ? "session"
                      : FlagValues.spell(duration("lookback", text))),
          new Flag(
              "attributeBy",
              AnalyzeOptions::getAttributeBy,
              "person",
              text -> label(choice("attributeBy", text, AnalyzeSettings.AttributeBy.class))),
          time("halfLife", AnalyzeOptions::getHalfLife, "7d"),
          time("refundWindow", AnalyzeOptions::getRefundWindow, "90d"),
          time("clickWindow", AnalyzeOptions::getClickWindow, "30d"),
          time("viewWindow", AnalyzeOptions::getViewWindow, "30d"),
          new Flag(
              "currency", AnalyzeOptions::getCurrency, "", text -> text.toUpperCase(Locale.ROOT)),
          new Flag("rates", AnalyzeOptions::getRates, "", Storage::normalize),
          new Flag("spend", AnalyzeOptions::getSpend, "", Storage::normalize),
          new Flag(
              "sketchSize",
              AnalyzeOptions::getSketchSize,
              "standard",
              text -> label(choice("sketchSize", text, SketchSize.class))),
          new Flag(
              "sample",
              AnalyzeOptions::getSample,
              "1",
              text -> number(FlagValues.sampler(text).share())),
          new Flag("tables", AnalyzeOptions::getTables, "all", KeptFlags::tables),
          new Flag(
              "maxRejectShare",
              AnalyzeOptions::getMaxRejectShare,
              "0.05",
              text -> number(FlagValues.share("maxRejectShare", text))),
          time("allowedLateness", AnalyzeOptions::getAllowedLateness, "1d"));

  private KeptFlags() {}

  /** A flag. An empty default means that it is usually absent. */
  private record Flag(
      String name,
      Function<AnalyzeOptions, @Nullable String> getter,
      String byDefault,
      UnaryOperator<String> speller) {}

  /** The flags that were given, checked. One given with no value has its default. */
  public static Map<String, String> given(AnalyzeOptions options) {
    Map<String, String> given = new TreeMap<>();
    for (Flag flag : FLAGS) {
      String value = flag.getter().apply(options);
      if (value != null) {
        given.put(flag.name(), spell(flag.name(), value));
      }
    }
    return given;
  }

  /** A flag's one spelling of a value. */
  static String spell(String name, String value) {
    Flag flag = FLAGS.stream().filter(known -> known.name().equals(name)).findFirst().orElseThrow();
    return value.isBlank() ? flag.byDefault() : flag.speller().apply(value.strip());
  }

  /** A folder's flags, with those that it was made without. */
  static Map<String, String> withDefaults(Map<String, String> kept) {
    Map<String, String> all = new TreeMap<>(EarlierDefaults.filledIn(kept));
    FLAGS.forEach(flag -> all.putIfAbsent(flag.name(), flag.byDefault()));
    all.values().removeIf(String::isEmpty);
    return all;
  }

  /** What the given flags ask of a folder that has kept some; a new one has kept none. */
  public static Request request(
      AnalyzeOptions options, Map<String, String> given, Map<String, String> kept)
      throws IOException {
    kept = EarlierDefaults.filledIn(kept);
    Map<String, String> flags = new TreeMap<>();
    Map<String, String> reading = new TreeMap<>();
    List<String> changedResults = new ArrayList<>();
    boolean changesReading = false;
    for (Flag flag : FLAGS) {
      String name = flag.name();
      String before = kept.getOrDefault(name, flag.byDefault());
      String value = given.getOrDefault(name, before);
      if (name.equals("tables")
          && !options.getRebuild()
          && EarlierDefaults.meansKeptTables(value, kept)) {
        value = before;
      }
      boolean isReading = RunFlags.READING.contains(name);
      if (!value.isEmpty()) {
        flags.put(name, value);
      }
      if (!value.isEmpty() && isReading) {
        reading.put(name, value);
      }
      // Newer rates are routine, but with --rebuild they are meant for the old rows too.
      boolean isFree = FREE.contains(name) && !(name.equals("rates") && options.getRebuild());
      boolean changes = !kept.isEmpty() && !value.equals(before) && !isFree;
      changesReading |= changes && isReading;
      if (changes && !isReading) {
        String phrase =
            "--"
                + name
                + "="
                + value
                + ", where the folder has "
                + (before.isEmpty() ? "none" : before);
        changedResults.add(phrase);
      }
    }
    Extensions.addNames(flags);
    Extensions.missing(kept, flags).ifPresent(changedResults::add);
    if (options.getRebuild()) {
      Extensions.begunLate(kept, flags).ifPresent(changedResults::add);
    }
    readChannels(flags, given, kept);
    if (!kept.isEmpty()
        && !Objects.equals(flags.get(ChannelsFile.RULES), kept.get(ChannelsFile.RULES))) {
      changedResults.add("the rules of --channels are not those that the folder has");
    }
    if (kept.containsKey(ExtraColumns.BEGUN_IN)
        && (changedResults.isEmpty() || EarlierDefaults.areIn(flags))) {
      flags.put(ExtraColumns.BEGUN_IN, kept.get(ExtraColumns.BEGUN_IN));
    }
    if (options.getAllowDamaged()) {
      reading.put("allowDamaged", "true");
    }
    List<Source> sources = new ArrayList<>();
    if (options.getInput() != null) {
      sources.add(new Source(options.getInput(), reading, Set.of(), changesReading));
    }
    if (options.getSources() != null) {
      sources.addAll(SourcesFile.read(options.getSources(), flags, reading));
    }
    return new Request(
        sources, flags, reading, changedResults, given.keySet(), options.getRebuild());
  }

  /** Adds the file's rules to the flags. If it is no longer there, the folder's copy serves. */
  private static void readChannels(
      Map<String, String> flags, Map<String, String> given, Map<String, String> kept)
      throws IOException {
    String path = flags.get("channels");
    if (path == null) {
      return;
    }
    String before = kept.get(ChannelsFile.RULES);
    boolean isGone = !given.containsKey("channels") && Storage.of(path).find(path).isEmpty();
    flags.put(
        ChannelsFile.RULES,
        isGone && before != null
            ? before
            : ChannelsFile.read(path, SourceSettings.of(flags).charset()));
  }

  private static String hosts(String text) {
    List<String> hosts = Splitter.on(',').splitToList(names(text.toLowerCase(Locale.ROOT)));
    try {
      return String.join(
          ",", new TreeSet<>(TouchRules.create().withIgnoredReferrers(hosts).ignoredReferrers()));
    } catch (IllegalArgumentException e) {
      throw FlagValues.wrong(
          "ignoreReferrers", text, "hosts, such as pay.example.com,bank.example.");
    }
  }

  private static Flag text(String name, Function<AnalyzeOptions, @Nullable String> getter) {
    return new Flag(name, getter, "", UnaryOperator.identity());
  }

  private static Flag time(
      String name, Function<AnalyzeOptions, @Nullable String> getter, String byDefault) {
    return new Flag(name, getter, byDefault, text -> FlagValues.spell(duration(name, text)));
  }

  private static Flag toggle(
      String name, Function<AnalyzeOptions, @Nullable Boolean> getter, String byDefault) {
    return new Flag(
        name,
        options -> Objects.toString(getter.apply(options), null),
        byDefault,
        text -> Boolean.toString(Boolean.parseBoolean(text)));
  }

  private static String decimalMark(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case ".", "point", "dot", "period" -> "point";
      case ",", "comma" -> "comma";
      default -> throw FlagValues.wrong("decimalMark", text, "point or comma.");
    };
  }

  private static String format(String text) {
    return label(choice("format", text.equalsIgnoreCase("tsv") ? "csv" : text, Format.class));
  }

  private static String names(String text) {
    return Splitter.on(',')
        .trimResults()
        .omitEmptyStrings()
        .splitToStream(text)
        .distinct()
        .collect(Collectors.joining(","));
  }

  private static String tables(String text) {
    Set<Table> all = EnumSet.allOf(Table.class);
    Set<Table> chosen = text.equalsIgnoreCase("all") ? all : choices("tables", text, Table.class);
    return chosen.equals(all) ? "all" : FlagValues.spell(chosen);
  }

  private static String number(double value) {
    return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
  }
}
