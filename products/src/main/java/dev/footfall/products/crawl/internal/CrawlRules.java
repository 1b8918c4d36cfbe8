package dev.footfall.products.crawl.internal;

import dev.footfall.codec.internal.Hashes;
import dev.footfall.products.markup.internal.Selectors;
import dev.footfall.products.web.internal.HostPolicy;
import java.io.Serializable;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * What a crawl was asked to do, besides its input and output.
 *
 * @param account the products' account, if the user named one
 * @param refetch whether to fetch pages that have not changed
 * @param prune whether to drop pages that are not listed or not found
 * @param workers how many workers share the hosts; 0 for as many as their number calls for
 */
public record CrawlRules(
    Scope scope,
    HostPolicy hostPolicy,
    Selectors selectors,
    @Nullable String account,
    boolean refetch,
    boolean prune,
    int workers)
    implements Serializable {
  CrawlRules withHosts(Collection<String> more) {
    return new CrawlRules(
        scope.withHosts(more), hostPolicy, selectors, account, refetch, prune, workers);
  }

  /** How many lanes the hosts are dealt into. */
  int lanes() {
    return workers > 0 ? workers : 1 + scope.hosts().names().size() / Lane.HOSTS_AT_ONCE;
  }

  /** The one lane that calls a host. A host and its {@code www} often redirect to each other. */
  int laneOf(String host) {
    return Math.floorMod(Hashes.of(host.replaceFirst("^www\\.", "")), lanes());
  }
}
