package dev.footfall.source.internal;

import static dev.footfall.source.internal.Format.ADOBE;
import static dev.footfall.source.internal.Format.CSV;
import static dev.footfall.source.internal.Format.JSONL;
import static dev.footfall.source.internal.Format.PARQUET;
import static dev.footfall.source.internal.Format.SNOWPLOW;
import static dev.footfall.source.internal.Format.XDM;
import static java.util.Objects.requireNonNull;

import dev.footfall.source.UnusableInputException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The flags of {@code analyze} that only some formats have a use for. */
public final class FormatFlags {
  private static final Use TABLES =
      new Use("CSV, JSON Lines and Parquet tables", Set.of(CSV, JSONL, PARQUET));
  private static final Use TEXT =
      new Use("text, not Parquet", Set.of(ADOBE, SNOWPLOW, XDM, CSV, JSONL));
  private static final Use NOT_ADOBE =
      new Use("tables, Snowplow and XDM", Set.of(SNOWPLOW, XDM, CSV, JSONL, PARQUET));

  private static final Map<String, Use> USES =
      Map.ofEntries(
          Map.entry("header", new Use("Adobe's hits and topics of CSV", Set.of(ADOBE))),
          Map.entry("columns", TABLES),
          Map.entry("decimalMark", TABLES),
          Map.entry(
              "timeFormat", new Use("tables and Snowplow", Set.of(SNOWPLOW, CSV, JSONL, PARQUET))),
          Map.entry("kinds", NOT_ADOBE),
          Map.entry("excludeBots", NOT_ADOBE),
          Map.entry("encoding", TEXT),
          Map.entry("namespaces", new Use("XDM", Set.of(XDM))),
          Map.entry("heartbeat", NOT_ADOBE),
          Map.entry("minimumVisit", NOT_ADOBE));

  private record Use(String purpose, Set<Format> formats) {}

  private FormatFlags() {}

  /**
   * Whether a flag is of no use unless some input {@link #applies takes} it.
   *
   * @param flags the run's, since files of spend and rates are read with some of them too
   */
  public static boolean needsFormat(String flag, Map<String, String> flags) {
    boolean servesSideFile =
        (flags.containsKey("spend") && flag.equals("encoding"))
            || ((flags.containsKey("spend") || flags.containsKey("rates"))
                && flag.equals("decimalMark"));
    return USES.containsKey(flag) && !servesSideFile;
  }

  /** Whether a flag has a use for a file or a topic of a format. */
  public static boolean applies(String flag, Format format, boolean isTopic) {
    return requireNonNull(USES.get(flag)).formats().contains(format)
        || (isTopic && format == CSV && flag.equals("header"));
  }

  /** The refusal of a flag that no input takes, or of such a key in one source's entry. */
  public static UnusableInputException unused(String flag, List<String> inputs) {
    return new UnusableInputException(
        "--%s is for %s, and would do nothing to %s. Leave it out, or check --format."
            .formatted(
                flag,
                requireNonNull(USES.get(flag)).purpose(),
                inputs.isEmpty() ? "the folder's files" : Spelling.few(inputs)));
  }
}
