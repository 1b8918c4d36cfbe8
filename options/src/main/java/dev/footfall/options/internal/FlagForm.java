package dev.footfall.options.internal;

import static dev.footfall.options.internal.FlagValues.choice;
import static dev.footfall.options.internal.FlagValues.choices;
import static dev.footfall.options.internal.FlagValues.label;

import com.google.common.base.Splitter;
import dev.footfall.attribution.Model;
import dev.footfall.format.internal.Format;
import dev.footfall.schema.internal.Table;
import dev.footfall.session.SessionBasis;
import dev.footfall.storage.internal.Storage;
import dev.footfall.touch.TouchKind;
import dev.footfall.touch.TouchRules;
import dev.footfall.uniques.internal.SketchSize;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The kinds of value that kept flags have. Each value has one spelling, so that {@code 30m} and
 * {@code PT30M} are no change.
 */
public enum FlagForm {
  TEXT,
  NAMES,
  PATH,
  DURATION,
  SWITCH,
  SHARE,
  FORMAT,
  DECIMAL_MARK,
  ENCODING,
  ZONE,
  CURRENCY,
  HOSTS,
  SESSION_BASIS,
  TOUCHES,
  MODELS,
  ATTRIBUTE_BY,
  LATE_ROWS,
  LOOKBACK,
  SKETCH_SIZE,
  SAMPLE,
  TABLES;

  /** Checks a flag's value, and gives its one spelling. */
  String spell(String flag, String text) {
    return switch (this) {
      case TEXT -> text;
      case NAMES -> names(text);
      case PATH -> Storage.normalize(text);
      case DURATION -> FlagValues.spell(FlagValues.duration(flag, text));
      case SWITCH -> Boolean.toString(Boolean.parseBoolean(text));
      case SHARE -> number(FlagValues.share(flag, text));
      case FORMAT -> format(text);
      case DECIMAL_MARK -> decimalMark(text);
      case ENCODING -> FlagValues.encoding(text);
      case ZONE -> FlagValues.zone(text);
      case CURRENCY -> text.toUpperCase(Locale.ROOT);
      case HOSTS -> hosts(text);
      case SESSION_BASIS -> label(choice(flag, text, SessionBasis.class));
      case TOUCHES -> FlagValues.spell(choices(flag, "campaign," + text, TouchKind.class));
      case MODELS -> FlagValues.spell(choices(flag, text, Model.class));
      case ATTRIBUTE_BY -> label(choice(flag, text, AnalyzeSettings.AttributeBy.class));
      case LATE_ROWS -> label(choice(flag, text, AnalyzeSettings.LateRows.class));
      case LOOKBACK -> text.equalsIgnoreCase("session") ? "session" : DURATION.spell(flag, text);
      case SKETCH_SIZE -> label(choice(flag, text, SketchSize.class));
      case SAMPLE -> number(FlagValues.sampler(text).share());
      case TABLES -> tables(text);
    };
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
