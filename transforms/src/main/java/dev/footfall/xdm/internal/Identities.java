package dev.footfall.xdm.internal;

import com.google.common.collect.Iterables;
import dev.footfall.source.internal.BadRowException;
import dev.footfall.source.internal.Ids;
import dev.footfall.source.internal.RejectReason;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An event's identities, from which its visitor is chosen. */
final class Identities {
  private static final String ECID = "ECID";
  private static final String ECID_BY_NUMBER = "https://data.adobe.io/entities/namespace/4";

  private final Ids ids;
  private final List<Identity> all = new ArrayList<>();

  private record Identity(String namespace, String id, boolean primary, boolean authenticated) {
    /** An ECID stays as written, to meet the same id in other logs. */
    String name() {
      return namespace.equalsIgnoreCase(ECID) ? id : namespace + ":" + id;
    }
  }

  Identities(XdmNode event, Ids ids) {
    this.ids = ids;
    event
        .at("identityMap")
        .json()
        .fields()
        .forEachRemaining(
            entry ->
                new XdmNode(entry.getValue())
                    .items()
                    .forEach(
                        item -> add(entry.getKey(), item, item.at("primary").json().asBoolean())));
    // Where events from Adobe Analytics keep it. The map's primary outranks it.
    add(ECID, event.at("endUserIDs._experience.mcid"), /* primary= */ false);
  }

  private void add(String namespace, XdmNode item, boolean primary) {
    boolean authenticated = "authenticated".equals(item.text("authenticatedState"));
    String id = authenticated ? ids.user(item.text("id")) : ids.read("visitor_id", item.text("id"));
    if (id != null) {
      all.add(
          new Identity(
              namespace.equals(ECID_BY_NUMBER) ? ECID : namespace, id, primary, authenticated));
    }
  }

  /** The primary one; else the first by some namespaces' order, and then by the alphabet's. */
  @Nullable String visitor(List<String> preferred) {
    List<String> primary =
        all.stream().filter(Identity::primary).map(Identity::name).distinct().toList();
    if (primary.size() > 1) {
      throw new BadRowException(
          RejectReason.BAD_VALUE, "identityMap marks " + primary.size() + " identities as primary");
    } else if (primary.size() == 1) {
      return primary.get(0);
    }
    return first(all.stream(), preferred);
  }

  private static @Nullable String first(Stream<Identity> identities, List<String> preferred) {
    return identities
        .min(
            Comparator.comparingInt((Identity one) -> rank(one.namespace(), preferred))
                .thenComparing(Identity::namespace))
        .map(Identity::name)
        .orElse(null);
  }

  private static int rank(String namespace, List<String> preferred) {
    int rank = Iterables.indexOf(preferred, namespace::equalsIgnoreCase);
    return rank < 0 ? preferred.size() : rank;
  }

  /** The first, in the same order, that is signed in. An ECID is a browser's, and so no user's. */
  @Nullable String user(List<String> preferred) {
    return first(
        all.stream().filter(one -> one.authenticated() && !one.namespace().equalsIgnoreCase(ECID)),
        preferred);
  }
}
