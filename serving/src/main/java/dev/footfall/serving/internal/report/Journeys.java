package dev.footfall.serving.internal.report;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.options.internal.PathsSettings;
import dev.footfall.paths.internal.JourneyRules;
import dev.footfall.paths.internal.LocalJourneys;
import dev.footfall.paths.internal.PathCredit;
import dev.footfall.paths.internal.PathCredits;
import dev.footfall.paths.internal.PathModel;
import dev.footfall.paths.internal.PathTable;
import dev.footfall.paths.internal.VisitorJourney;
import dev.footfall.schema.internal.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** The journeys of each account's prepared periods. */
final class Journeys {
  private static final int MOST_PATHS = 12;
  private static final int MOST_CHANNELS = 12;
  private static final int LONGEST_PATH = 6;
  private static final int LONGEST_STEP = 40;

  /** More names than this would make the Markov chain slow, and its figures noise. */
  private static final int MOST_NAMES_IN_A_CHAIN = 1_000;

  private static final Set<PathModel> MODELS =
      Sets.immutableEnumSet(
          PathModel.MARKOV, PathModel.SHAPLEY, PathModel.FIRST_TOUCH, PathModel.LAST_TOUCH);

  private final Map<String, Map<Span, PathTable>> tables = new HashMap<>();

  record Summary(List<TopPath> paths, List<Earned> credit) {}

  record TopPath(String path, long conversions, BigDecimal revenue) {}

  /** A channel's conversions under each model. */
  record Earned(String name, List<BigDecimal> conversions) {}

  Journeys(Rows rows, Accounts accounts, JourneyRules.Grouping by) throws IOException {
    AnalyzedFolder folder = rows.folder();
    accounts
        .spans()
        .forEach(
            (account, all) ->
                tables.put(account, Maps.toMap(all.withParts(), span -> new PathTable())));
    // A folder that lacks the touches has its sessions stand for them, as events are too many.
    Table touches = folder.filesOf(Table.TOUCHES).isEmpty() ? Table.SESSIONS : Table.TOUCHES;
    if (!folder.filesOf(touches).isEmpty() && !folder.filesOf(Table.CONVERSIONS).isEmpty()) {
      String only = tables.size() == 1 ? Iterables.getOnlyElement(tables.keySet()) : null;
      LocalJourneys.forEach(
          folder,
          touches,
          new JourneyRules(
              PathsSettings.policyOf(folder.flags()),
              PathsSettings.isByPerson(folder.flags()),
              by,
              only,
              rows.days().from(),
              rows.days().to()),
          this::add);
    }
  }

  private void add(VisitorJourney journey) {
    tables
        .getOrDefault(journey.account(), Map.of())
        .forEach(
            (span, table) -> {
              if (span.covers(journey.day().toEpochDay())) {
                table.add(journey);
              }
            });
  }

  Summary of(String account, Span span) {
    PathTable table = requireNonNull(requireNonNull(tables.get(account)).get(span));
    List<TopPath> paths =
        table.top(MOST_PATHS).stream()
            .map(row -> new TopPath(spell(row.path()), row.conversions(), row.revenue()))
            .toList();
    return new Summary(
        paths,
        paths.isEmpty() || table.names().size() > MOST_NAMES_IN_A_CHAIN
            ? List.of()
            : credit(table));
  }

  private static String spell(List<String> path) {
    int hidden = Math.max(0, path.size() - LONGEST_PATH);
    return path.stream()
        .skip(hidden)
        .map(step -> StringUtils.abbreviate(step, "…", LONGEST_STEP))
        .collect(Collectors.joining(" > ", hidden == 0 ? "" : "(" + hidden + " more) > ", ""));
  }

  private static List<Earned> credit(PathTable table) {
    PathCredits credits = new PathCredits(MODELS, 1);
    table.addTo(credits);
    Map<String, Earned> byName = new TreeMap<>();
    for (PathCredit credit : credits.credit()) {
      if (credit.channel() != null) {
        byName
            .computeIfAbsent(
                credit.channel(), name -> new Earned(DayTable.brief(name), new ArrayList<>()))
            .conversions()
            .add(DayTable.rounded(credit.conversions()));
      }
    }
    return byName.values().stream()
        .sorted(Comparator.comparing((Earned earned) -> earned.conversions().get(0)).reversed())
        .limit(MOST_CHANNELS)
        .toList();
  }
}
