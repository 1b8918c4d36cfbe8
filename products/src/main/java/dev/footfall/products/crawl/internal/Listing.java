package dev.footfall.products.crawl.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Throwables;
import crawlercommons.sitemaps.AbstractSiteMap;
import crawlercommons.sitemaps.SiteMap;
import crawlercommons.sitemaps.SiteMapIndex;
import crawlercommons.sitemaps.SiteMapParser;
import crawlercommons.sitemaps.SiteMapURL;
import crawlercommons.sitemaps.UnknownFormatException;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import java.io.IOException;
import java.net.URL;
import java.util.Iterator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a sitemap, an index of sitemaps or a list of URLs into errands. */
final class Listing {
  /** The sitemap protocol's limit, unpacked. */
  static final int MOST_BYTES = 50 << 20;

  private static final int DEEPEST = 4;
  private static final Pattern HTML =
      Pattern.compile("(?i)<(!doctype\\s+html|html|head|body|meta|script|title|div)\\b");
  private static final Pattern XML =
      Pattern.compile("(?i)<(\\w+:)?(urlset|sitemapindex|rss|feed)\\b");

  /** The header of a table. */
  private static final Pattern COLUMNS =
      Pattern.compile("(?i)(?=.*(url|address|link))[^/,;]*+[,;][^/]*+");

  private static final int SNIFFED_BYTES = 8_192;

  private final String source;
  private final int depth;
  private final Consumer<Note> notes;

  /**
   * Gives an errand for each address, and a fault for each entry that is none.
   *
   * @param depth how many sitemaps led to this one
   */
  Listing(String source, int depth, Consumer<Note> notes) {
    this.source = source;
    this.depth = depth;
    this.notes = notes;
  }

  static boolean isHtml(byte[] content) {
    return !startHas(XML, content) && startHas(HTML, content);
  }

  static Note badUrl(String text, String source, boolean ofListing) {
    FetchFailure refusal =
        new FetchFailure(
            FetchFailure.Reason.BAD_URL, "it is not an HTTP(S) address, or it has a password");
    return Note.Fault.of(text, source, refusal, ofListing);
  }

  void read(byte[] content) throws FetchFailure {
    if (isHtml(content)) {
      throw new FetchFailure(
          FetchFailure.Reason.BAD_SITEMAP, "it is a web page, and not a sitemap or a list of URLs");
    } else if (startHas(XML, content)) {
      readXml(content);
    } else {
      readLines(new String(content, UTF_8));
    }
  }

  /** Adds a further sitemap. */
  void addSitemap(String url) throws FetchFailure {
    if (depth >= DEEPEST) {
      throw new FetchFailure(
          FetchFailure.Reason.BAD_SITEMAP, "sitemaps are nested more than " + DEEPEST + " deep");
    }
    add(Note.Errand.Kind.SITEMAP, url, source, null);
  }

  private void readXml(byte[] content) throws FetchFailure {
    SiteMapParser parser = new SiteMapParser(false);
    // The parser would drop an entry that is no URL, and tell nobody.
    parser.setURLFilter(
        (Function<String, @Nullable String>)
            url -> checked(url, source, false).map(Address::toString).orElse(null));
    AbstractSiteMap parsed;
    try {
      // The address only names the sitemap: nothing is fetched from it.
      parsed = parser.parseSiteMap("text/xml", content, new URL("file:/sitemap.xml"));
    } catch (UnknownFormatException | IOException e) {
      throw new FetchFailure(
          FetchFailure.Reason.BAD_SITEMAP,
          "it is not a whole sitemap: " + Throwables.getRootCause(e).getMessage());
    }
    if (parsed instanceof SiteMapIndex index) {
      for (AbstractSiteMap inner : index.getSitemaps()) {
        addSitemap(inner.getUrl().toString());
      }
    } else if (parsed instanceof SiteMap pages) {
      for (SiteMapURL page : pages.getSiteMapUrls()) {
        Long lastmod =
            page.getLastModified() == null
                ? null
                : page.getLastModified().toInstant().toEpochMilli();
        add(Note.Errand.Kind.PAGE, page.getUrl().toString(), source, lastmod);
      }
    }
  }

  private void readLines(String text) throws FetchFailure {
    if (!text.toLowerCase(Locale.ROOT).contains("http") || text.indexOf('\0') >= 0) {
      throw new FetchFailure(
          FetchFailure.Reason.BAD_SITEMAP,
          "it is neither a sitemap nor UTF-8 text with an HTTP(S) URL on each line");
    }
    int number = 0;
    for (Iterator<String> lines = text.lines().iterator(); lines.hasNext(); ) {
      // A spreadsheet adds a byte order mark, quotes, and separators for its empty columns.
      String line =
          CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\",;")).trimFrom(lines.next());
      number++;
      if (!line.isEmpty() && !line.startsWith("#") && !line.equalsIgnoreCase("url")) {
        addLine(line, number);
      }
    }
  }

  private void addLine(String line, int number) throws FetchFailure {
    if (COLUMNS.matcher(line).matches() || line.contains("\t") || line.contains("\",")) {
      throw new FetchFailure(
          FetchFailure.Reason.BAD_SITEMAP,
          "line " + number + " has several columns, and a list has only URLs");
    } else if (line.contains("\uFFFD")) {
      throw new FetchFailure(FetchFailure.Reason.BAD_SITEMAP, "line " + number + " is not UTF-8");
    }
    boolean isSitemap = depth < DEEPEST && line.matches("(?i).*sitemap[^/]*\\.xml(\\.gz)?");
    add(
        isSitemap ? Note.Errand.Kind.SITEMAP : Note.Errand.Kind.PAGE,
        line,
        source + ":" + number,
        null);
  }

  private void add(Note.Errand.Kind kind, String url, String place, @Nullable Long lastmod) {
    checked(url, place, kind != Note.Errand.Kind.PAGE)
        .ifPresent(
            address -> notes.accept(Note.Errand.of(kind, address, place, lastmod, depth + 1)));
  }

  private Optional<Address> checked(String url, String place, boolean ofListing) {
    Optional<Address> address = Address.parse(url);
    if (address.isEmpty()) {
      notes.accept(badUrl(url, place, ofListing));
    }
    return address;
  }

  private static boolean startHas(Pattern pattern, byte[] content) {
    return pattern
        .matcher(new String(content, 0, Math.min(content.length, SNIFFED_BYTES), ISO_8859_1))
        .find();
  }
}
