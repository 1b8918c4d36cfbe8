package dev.footfall.options.internal;

import com.google.common.base.Splitter;
import dev.footfall.dedup.Deduplicate;
import dev.footfall.event.internal.Defaults;
import dev.footfall.extract.internal.Extraction;
import dev.footfall.extract.internal.OutsideTable;
import dev.footfall.fold.Rule;
import dev.footfall.options.ExtractOptions;
import dev.footfall.session.SessionBasis;
import dev.footfall.session.Sessionize;
import dev.footfall.source.internal.SourceSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Turns the flags of {@code extract} into the extraction that they mean. */
public final class ExtractSettings {
  private enum OutputFormat {
    PARQUET,
    CSV
  }

  private ExtractSettings() {}

  /** Checks the flags, and reads the column names of any file to join. */
  public static Extraction extraction(ExtractOptions options) throws IOException {
    Map<String, String> source = source(options);
    String format = or(options.getOutputFormat(), "parquet");
    Extraction extraction =
        new Extraction(
            source,
            select(options),
            options.getLookups(),
            options.getRaw(),
            FlagValues.sampler(or(options.getSample(), "1")),
            FlagValues.choice("outputFormat", format, OutputFormat.class) == OutputFormat.CSV,
            FlagValues.share("maxRejectShare", or(options.getMaxRejectShare(), "0.05")),
            sessionRules(options),
            outside(options, SourceSettings.of(source).encoding()));
    if (!extraction.needsSessions()) {
      String purpose = "session_id, which --select does not name";
      FlagValues.refuseUnused("sessionGap", options.getSessionGap(), purpose);
      FlagValues.refuseUnused("sessionsBy", options.getSessionsBy(), purpose);
      FlagValues.refuseUnused("dedupWindow", options.getDedupWindow(), purpose);
    }
    return extraction;
  }

  private static Map<String, String> source(ExtractOptions options) {
    Map<String, String> flags = new HashMap<>();
    // A header says that every file holds hits, whatever its name.
    String format = or(options.getFormat(), or(options.getHeader(), "").isEmpty() ? "" : "adobe");
    put(flags, "format", format, FlagForm.FORMAT);
    put(flags, "header", options.getHeader(), FlagForm.PATH);
    put(flags, "columns", options.getColumns(), FlagForm.TEXT);
    put(flags, "timeFormat", options.getTimeFormat(), FlagForm.TEXT);
    put(flags, "decimalMark", options.getDecimalMark(), FlagForm.DECIMAL_MARK);
    put(flags, "kinds", options.getKinds(), FlagForm.TEXT);
    put(flags, "namespaces", options.getNamespaces(), FlagForm.NAMES);
    put(flags, "encoding", options.getEncoding(), FlagForm.ENCODING);
    put(flags, "timeZone", options.getTimeZone(), FlagForm.ZONE);
    put(flags, "account", options.getAccount(), FlagForm.TEXT);
    flags.put("allowDamaged", Boolean.toString(options.getAllowDamaged()));
    flags.put("excludeBots", Boolean.toString(!options.getRaw()));
    return flags;
  }

  private static void put(
      Map<String, String> flags, String flag, @Nullable String value, FlagForm form) {
    if (value != null && !value.isBlank()) {
      flags.put(flag, form.spell(flag, value.strip()));
    }
  }

  private static List<String> select(ExtractOptions options) {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names =
        Splitter.on(',')
            .trimResults()
            .omitEmptyStrings()
            .splitToStream(or(options.getSelect(), ""))
            .filter(seen::add)
            .toList();
    return FlagValues.required(
        names.isEmpty() ? null : names, "select", "visitor_id,date_time,post_pagename");
  }

  private static List<Rule> sessionRules(ExtractOptions options) {
    Duration window = FlagValues.duration("dedupWindow", or(options.getDedupWindow(), "1h"));
    Duration gap =
        FlagValues.duration(
            "sessionGap", or(options.getSessionGap(), Defaults.SESSION_GAP_MINUTES + "m"));
    SessionBasis basis =
        FlagValues.choice("sessionsBy", or(options.getSessionsBy(), "source"), SessionBasis.class);
    return List.of(
        Deduplicate.create().withWindow(window).rule(),
        Sessionize.create().withGap(gap).withBasis(basis).rule());
  }

  private static @Nullable OutsideTable outside(ExtractOptions options, String encoding)
      throws IOException {
    if (options.getJoin() == null && options.getOn() == null) {
      return null;
    }
    String file = FlagValues.required(options.getJoin(), "join", "FILE");
    return OutsideTable.open(file, or(options.getOn(), "mcvisid"), encoding);
  }

  private static String or(@Nullable String value, String byDefault) {
    return value == null || value.isBlank() ? byDefault : value.strip();
  }
}
