package dev.footfall.referrer.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Names the site behind a referrer's host and path. Immutable, and safe to share. */
public final class Referrers {
  private static final Supplier<Referrers> BUILT_IN = Suppliers.memoize(Referrers::load);
  private static final Set<String> SECOND_LEVELS = Set.of("co", "com", "ne", "or", "org", "net");
  private static final int LONGEST_HOST = 255;

  /** By host, then by path; the path of a whole host is empty. */
  private final Map<String, Map<String, Referrer>> hosts = new HashMap<>();

  private Referrers(Map<String, Referrer> places) {
    places.forEach(
        (place, referrer) -> {
          int slash = place.indexOf('/');
          String host = slash < 0 ? place : place.substring(0, slash);
          hosts
              .computeIfAbsent(host.toLowerCase(Locale.ROOT), unused -> new HashMap<>())
              .put(place.substring(host.length()), referrer);
        });
  }

  /** Footfall's own list. */
  public static Referrers builtIn() {
    return BUILT_IN.get();
  }

  /** A list of places, each a host with perhaps a path: {@code bing.com/images}. */
  public static Referrers of(Map<String, Referrer> places) {
    return new Referrers(places);
  }

  /**
   * The site, or null if it is not listed. The whole path is tried, then its first segment, then no
   * path; for each, the host and then its parent domains.
   */
  public @Nullable Referrer lookup(String host, @Nullable String path) {
    if (host.length() > LONGEST_HOST) {
      return null;
    }
    String name = host.toLowerCase(Locale.ROOT);
    String whole = path == null ? "" : path;
    int secondSlash = whole.indexOf('/', 1);
    List<String> paths =
        List.of(whole, secondSlash < 0 ? whole : whole.substring(0, secondSlash), "");
    int ending = countryEnding(name);
    Referrer best = null;
    int bestRank = paths.size();
    int start = 0;
    do {
      Map<String, Referrer> exact = hosts.getOrDefault(name.substring(start), Map.of());
      Map<String, Referrer> anyCountry =
          start < ending
              ? hosts.getOrDefault(name.substring(start, ending) + "*", Map.of())
              : Map.of();
      for (int rank = 0; rank < bestRank; rank++) {
        Referrer found = exact.getOrDefault(paths.get(rank), anyCountry.get(paths.get(rank)));
        if (found != null) {
          best = found;
          bestRank = rank;
        }
      }
      start = name.indexOf('.', start) + 1;
    } while (start > 0);
    return best;
  }

  /** Where {@code com}, {@code de} or {@code co.uk} begins; 0 if the host ends otherwise. */
  private static int countryEnding(String host) {
    int last = host.lastIndexOf('.') + 1;
    if (host.length() - last != 2) {
      return host.endsWith(".com") ? last : 0;
    }
    int second = host.lastIndexOf('.', last - 2) + 1;
    return second > 0 && SECOND_LEVELS.contains(host.substring(second, last - 1)) ? second : last;
  }

  private static Referrers load() {
    Splitter words = Splitter.on(' ').omitEmptyStrings();
    Map<String, Referrer> places = new HashMap<>();
    try {
      for (String line :
          Resources.readLines(
              Resources.getResource(Referrers.class, "referrers.txt"), StandardCharsets.UTF_8)) {
        if (!line.isEmpty() && !line.startsWith("#")) {
          List<String> cells = Splitter.on('|').trimResults().splitToList(line);
          Referrer referrer =
              new Referrer(cells.get(0), cells.get(1), words.splitToList(cells.get(2)));
          words.split(cells.get(3)).forEach(place -> places.put(place, referrer));
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return new Referrers(places);
  }
}
