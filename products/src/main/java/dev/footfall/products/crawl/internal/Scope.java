package dev.footfall.products.crawl.internal;

import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.NamedHosts;
import dev.footfall.products.web.internal.UrlPattern;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Which addresses a crawl wants.
 *
 * @param include a page must match one of these, if there are any
 * @param exclude a page must match none of these
 */
public record Scope(NamedHosts hosts, List<UrlPattern> include, List<UrlPattern> exclude)
    implements Serializable {
  boolean wants(Address page) {
    return (include.isEmpty() || matchesAny(include, page)) && !excludes(page);
  }

  boolean excludes(Address page) {
    return matchesAny(exclude, page);
  }

  Scope withHosts(Collection<String> more) {
    Set<String> names = new TreeSet<>(hosts.names());
    names.addAll(more);
    return new Scope(new NamedHosts(names), include, exclude);
  }

  private static boolean matchesAny(List<UrlPattern> patterns, Address page) {
    return patterns.stream().anyMatch(pattern -> pattern.matches(page));
  }
}
