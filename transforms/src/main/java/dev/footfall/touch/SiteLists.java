package dev.footfall.touch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.io.Resources;
import dev.footfall.referrer.internal.Referrer;
import dev.footfall.referrer.internal.Referrers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The lists of sites that ship with Footfall. Each is read when it is first needed. */
final class SiteLists {
  private static final Referrer IGNORED = new Referrer("ignored", "ignored", List.of());
  private static final Supplier<Map<String, String>> CATEGORIES =
      Suppliers.memoize(SiteLists::readCategories);

  private SiteLists() {}

  /** The payment and sign-in sites, and some more hosts. */
  static Referrers ignored(Collection<String> more) {
    Map<String, Referrer> places = new HashMap<>();
    Stream.concat(
            lines("ignored-referrers.txt").flatMap(Splitter.on(' ')::splitToStream), more.stream())
        .forEach(place -> places.put(place, IGNORED));
    return Referrers.of(places);
  }

  /** The name and kind of a listed site; none for any other. */
  static Tags named(Address referrer) {
    Referrer site = Referrers.builtIn().lookup(referrer.host(), referrer.path());
    if (site == null || site.medium().equals("unknown")) {
      return Tags.NONE;
    }
    String name = site.source().replace("!", "").toLowerCase(Locale.ROOT);
    boolean isVideo = "video".equals(CATEGORIES.get().get(name));
    return new Tags(null, isVideo ? "video" : site.medium(), name);
  }

  /** What kind of site a source in lower case is: search, social, video, shopping and so on. */
  static @Nullable String categoryOf(String source) {
    String category = CATEGORIES.get().get(source);
    // GA4's list lacks even google.com, and every newer site.
    return category != null || source.indexOf('.') < 0
        ? category
        : named(new Address(source, "")).channel();
  }

  private static Map<String, String> readCategories() {
    Map<String, String> categories = new HashMap<>();
    Stream.concat(lines("ga4-sources.csv"), lines("more-sources.csv"))
        .map(Splitter.on(',')::splitToList)
        .forEach(cells -> categories.put(cells.get(0), cells.get(1)));
    return categories;
  }

  private static Stream<String> lines(String name) {
    try {
      return Resources.readLines(Resources.getResource(SiteLists.class, name), UTF_8).stream()
          .filter(line -> !line.isEmpty() && !line.startsWith("#"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
