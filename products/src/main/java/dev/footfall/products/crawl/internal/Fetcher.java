package dev.footfall.products.crawl.internal;

import dev.footfall.products.markup.internal.PageProduct;
import dev.footfall.products.markup.internal.PageReader;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import dev.footfall.products.web.internal.PoliteClient;
import dev.footfall.products.web.internal.Reply;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** Runs one errand at a time, on any number of threads, and says what came of it. */
final class Fetcher {
  private static final int MOST_PAGE_BYTES = 10 << 20;

  /** A parsed page is many times its bytes, so no more are held than the cores can work on. */
  private static final Semaphore PARSERS =
      new Semaphore(Runtime.getRuntime().availableProcessors());

  private final CrawlRules rules;
  private final PoliteClient client;
  private final Map<String, StoredPage> stored;
  private final Consumer<Note> notes;

  Fetcher(
      CrawlRules rules, PoliteClient client, Map<String, StoredPage> stored, Consumer<Note> notes) {
    this.rules = rules;
    this.client = client;
    this.stored = stored;
    this.notes = notes;
  }

  /** The notes of an errand that came to nothing. */
  static List<Note> failure(Note.Errand errand, FetchFailure refusal, Note.Visit.Outcome outcome) {
    String url = errand.listed().toString();
    String where = errand.redirects() == 0 ? "" : "it leads to " + errand.at() + "; ";
    boolean isPage = errand.kind() == Note.Errand.Kind.PAGE;
    Note fault =
        Note.Fault.of(
            url,
            errand.source(),
            new FetchFailure(refusal.reason(), where + refusal.detail()),
            !isPage);
    return isPage ? List.of(fault, new Note.Visit(url, outcome, null)) : List.of(fault);
  }

  void run(Note.Errand errand) throws InterruptedException {
    try {
      if (errand.kind() == Note.Errand.Kind.INPUT
          && Set.of("/", "/robots.txt").contains(errand.at().path())) {
        listSitemaps(errand);
      } else {
        fetch(errand);
      }
    } catch (FetchFailure refusal) {
      failure(errand, refusal, Note.Visit.Outcome.FAILED).forEach(notes);
    } catch (IOException | RuntimeException | StackOverflowError e) {
      // Whatever an outsider's bytes do to a parser, they cost only their own page.
      FetchFailure refusal =
          new FetchFailure(FetchFailure.Reason.MALFORMED, ExceptionUtils.getMessage(e));
      failure(errand, refusal, Note.Visit.Outcome.FAILED).forEach(notes);
    }
  }

  private void listSitemaps(Note.Errand site) throws FetchFailure, InterruptedException {
    List<String> named = client.sitemapsOf(site.at());
    Listing listing = new Listing(site.at().origin() + "/robots.txt", 0, notes);
    for (String sitemap : named.isEmpty() ? List.of(site.at().origin() + "/sitemap.xml") : named) {
      listing.addSitemap(sitemap);
    }
  }

  private void fetch(Note.Errand errand) throws FetchFailure, InterruptedException, IOException {
    StoredPage known = stored.get(errand.listed().toString());
    StoredPage.Stamp stamp = known == null ? null : usableStamp(known);
    long now = System.currentTimeMillis();
    if (known != null && stamp != null && stamp.isCurrent(errand.lastmod(), now)) {
      notes.accept(new Note.Visit(known.url(), Note.Visit.Outcome.UNCHANGED, known));
      return;
    }
    boolean isWhereItWas = known != null && known.foundAt().equals(errand.at().toString());
    Map<String, String> conditions = stamp != null && isWhereItWas ? stamp.conditions() : Map.of();
    boolean isPage = errand.kind() == Note.Errand.Kind.PAGE;
    Reply reply =
        client.get(errand.at(), conditions, isPage ? MOST_PAGE_BYTES : Listing.MOST_BYTES);
    if (reply.status() == 304 && known != null && stamp != null) {
      StoredPage.Stamp later =
          new StoredPage.Stamp(
              stamp.selectors(), stamp.etag(), stamp.lastModified(), errand.lastmod(), now);
      notes.accept(
          new Note.Visit(known.url(), Note.Visit.Outcome.UNCHANGED, known.withStamp(later)));
    } else if (reply.isRedirect()) {
      follow(errand, reply.target(errand.at()));
    } else if (reply.isSuccess()) {
      read(errand, reply, now);
    } else {
      FetchFailure refusal =
          new FetchFailure(
              FetchFailure.Reason.HTTP_STATUS, "the server answered " + reply.status());
      failure(errand, refusal, Note.Visit.Outcome.ofStatus(reply.status())).forEach(notes);
    }
  }

  private StoredPage.@Nullable Stamp usableStamp(StoredPage known) {
    StoredPage.Stamp stamp = known.stamp();
    String host = Address.parse(known.foundAt()).orElseThrow().host();
    return stamp == null || rules.refetch() || !stamp.selectors().equals(rules.selectors().of(host))
        ? null
        : stamp;
  }

  private void follow(Note.Errand errand, Address target) throws FetchFailure {
    if (errand.redirects() == PoliteClient.MOST_REDIRECTS) {
      throw new FetchFailure(
          FetchFailure.Reason.REDIRECTS,
          "it redirects more than " + PoliteClient.MOST_REDIRECTS + " times");
    } else if (errand.kind() == Note.Errand.Kind.PAGE && rules.scope().excludes(target)) {
      throw new FetchFailure(
          FetchFailure.Reason.REDIRECTS, "it redirects to " + target + ", which --exclude matches");
    }
    notes.accept(errand.redirectedTo(target));
  }

  private void read(Note.Errand errand, Reply reply, long now)
      throws FetchFailure, InterruptedException, IOException {
    PARSERS.acquire();
    try {
      byte[] content = reply.content();
      boolean isPage =
          switch (errand.kind()) {
            case PAGE -> true;
            case SITEMAP -> false;
            case INPUT -> Listing.isHtml(content) && content.length <= MOST_PAGE_BYTES;
          };
      if (isPage) {
        readPage(errand, reply, content, now);
      } else {
        new Listing(errand.listed().toString(), errand.depth(), notes).read(content);
      }
    } finally {
      PARSERS.release();
    }
  }

  private void readPage(Note.Errand errand, Reply reply, byte[] html, long now) throws IOException {
    String url = errand.listed().toString();
    Map<FetchFailure.Reason, FetchFailure> faults = new EnumMap<>(FetchFailure.Reason.class);
    List<PageProduct> products =
        new PageReader(
                html,
                reply.charset(),
                errand.at(),
                rules.selectors(),
                fault -> faults.putIfAbsent(fault.reason(), fault))
            .products();
    boolean isFlawed =
        faults.containsKey(FetchFailure.Reason.BAD_BLOCK)
            || faults.containsKey(FetchFailure.Reason.BAD_PRICE);
    if (products.isEmpty() && faults.isEmpty()) {
      faults.put(
          FetchFailure.Reason.NO_PRODUCT,
          new FetchFailure(
              FetchFailure.Reason.NO_PRODUCT,
              "it has no product markup; if it is a product's page, use --selectors"));
    }
    faults
        .values()
        .forEach(fault -> notes.accept(Note.Fault.of(url, errand.source(), fault, false)));
    StoredPage.Stamp stamp =
        new StoredPage.Stamp(
            rules.selectors().of(errand.at().host()),
            reply.header("ETag"),
            reply.header("Last-Modified"),
            errand.lastmod(),
            now);
    notes.accept(
        new Note.Visit(
            url,
            Note.Visit.Outcome.READ,
            new StoredPage(url, errand.at().toString(), null, stamp, isFlawed, products)));
  }
}
