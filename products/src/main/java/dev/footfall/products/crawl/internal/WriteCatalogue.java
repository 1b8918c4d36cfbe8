package dev.footfall.products.crawl.internal;

import com.google.common.collect.Sets;
import dev.footfall.export.internal.Export;
import dev.footfall.export.internal.Gather;
import dev.footfall.folder.internal.Json;
import dev.footfall.products.web.internal.FetchFailure;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Lays what a crawl found over what was stored, and stages the table, the state and the rejects.
 * The table is one file, so that a single rename replaces it.
 */
record WriteCatalogue(CrawlRules rules, Export export) implements Gather.Step<Note, String> {
  @Override
  public List<String> run(Iterable<Note> notes) throws IOException {
    Map<View, Long> views = new HashMap<>();
    Map<String, Note.Visit> visits = new HashMap<>();
    Set<Note.Fault> faults = new HashSet<>();
    Consumer<Note> sorter =
        note -> {
          if (note instanceof Note.Visit visit) {
            visits.merge(
                visit.url(),
                visit,
                BinaryOperator.minBy(Comparator.comparing(Note.Visit::outcome)));
          } else if (note instanceof Note.Fault fault) {
            faults.add(fault);
          }
        };
    FetchFailure outOfRounds =
        new FetchFailure(FetchFailure.Reason.REDIRECTS, "it is reached through too many hosts");
    for (Note note : notes) {
      if (note instanceof Note.Errand errand) {
        Fetcher.failure(errand, outOfRounds, Note.Visit.Outcome.FAILED).forEach(sorter);
      } else if (note instanceof ViewCounts counts) {
        counts.forEach((view, count) -> views.merge(view, count, Long::sum));
      }
      sorter.accept(note);
    }

    Map<String, StoredPage> pages = CrawlState.read(export);
    boolean isListingWhole = !visits.isEmpty() && faults.stream().noneMatch(Note.Fault::ofListing);
    int before = pages.size();
    pages.keySet().removeIf(url -> isDropped(visits.get(url), isListingWhole));
    int dropped = before - pages.size();
    for (Note.Visit visit : visits.values()) {
      if (visit.page() != null) {
        StoredPage earlier = pages.get(visit.url());
        pages.put(visit.url(), visit.page().after(earlier).withAccount(rules.account()));
      }
    }
    Catalogue catalogue = new Catalogue(new Sightings(views), faults::add);
    catalogue.addAll(
        pages.values(),
        page ->
            visits.containsKey(page.url())
                && visits.get(page.url()).outcome() != Note.Visit.Outcome.NOT_FOUND);

    List<CrawlCounts.Reject> rejects = rejectsOf(faults);
    SortedMap<String, Long> counts = new TreeMap<>();
    SortedMap<String, CrawlCounts.Reject> examples = new TreeMap<>();
    for (CrawlCounts.Reject reject : rejects) {
      counts.merge(reject.reason(), 1L, Long::sum);
      examples.putIfAbsent(reject.reason(), reject);
    }
    long read = count(visits, Note.Visit.Outcome.READ);
    long unchanged = count(visits, Note.Visit.Outcome.UNCHANGED);
    return List.of(
        Json.write(
            new CrawlCounts(
                stage(pages.values(), catalogue, rejects),
                read,
                unchanged,
                visits.size() - read - unchanged,
                Sets.difference(pages.keySet(), visits.keySet()).size(),
                dropped,
                catalogue.size(),
                catalogue.joined(),
                counts,
                examples)));
  }

  private boolean isDropped(Note.@Nullable Visit visit, boolean isListingWhole) {
    if (visit == null) {
      return rules.prune() && isListingWhole;
    }
    return visit.outcome() == Note.Visit.Outcome.GONE
        || (rules.prune() && visit.outcome() == Note.Visit.Outcome.NOT_FOUND);
  }

  /** The state goes first: the next crawl can make the table from it, but not it from the table. */
  private List<Export.Part> stage(
      Collection<StoredPage> pages, Catalogue catalogue, List<CrawlCounts.Reject> rejects)
      throws IOException {
    Export.Part state =
        new Export.Part(export.newPath(), 0, CrawlState.SUBFOLDER, CrawlState.EXTENSION);
    Export.Part table = new Export.Part(export.newPath(), 1, "", "parquet");
    Export.Part rejected = new Export.Part(export.newPath(), 2, "_rejects/", "jsonl");
    CrawlState.write(state.path(), pages);
    catalogue.write(table.path());
    CrawlState.writeLines(rejected.path(), rejects);
    return List.of(state, table, rejected);
  }

  private static List<CrawlCounts.Reject> rejectsOf(Set<Note.Fault> faults) {
    return faults.stream()
        .sorted(
            Comparator.comparing(Note.Fault::url)
                .thenComparing(Note.Fault::reason)
                .thenComparing(Note.Fault::source))
        .map(
            fault ->
                new CrawlCounts.Reject(
                    fault.url(), fault.reason().label(), fault.detail(), fault.source()))
        .toList();
  }

  private static long count(Map<String, Note.Visit> visits, Note.Visit.Outcome outcome) {
    return visits.values().stream().filter(visit -> visit.outcome() == outcome).count();
  }
}
