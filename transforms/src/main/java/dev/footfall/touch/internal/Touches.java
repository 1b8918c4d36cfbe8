package dev.footfall.touch.internal;

import com.google.common.net.InternetDomainName;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.VisitPosition;
import dev.footfall.referrer.internal.Referrer;
import dev.footfall.referrer.internal.Referrers;
import dev.footfall.touch.TouchKind;
import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says which campaign and channel an event names as a touch. */
public record Touches(boolean referrers, boolean impressions) implements Serializable {
  private static final Set<String> DIRECT = Set.of("direct", "(direct)", "none", "(none)");

  // Not a URL parser: feeds cut addresses short, and the host is still good.
  private static final Pattern ADDRESS =
      Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]*+://(?:[^/?#@]*+@)?([^/?#:]++)[^/?#]*+([^?#]*+)");

  public static Touches of(Set<TouchKind> kinds) {
    return new Touches(kinds.contains(TouchKind.REFERRER), kinds.contains(TouchKind.IMPRESSION));
  }

  /** The event's source, or {@link TouchSource#NONE} if it is no touch. */
  public TouchSource sourceOf(Event event) {
    // A tracker's ping repeats its page's campaign and referrer, from any of several tabs.
    if ((event.kind() == EventKind.IMPRESSION && !impressions)
        || (event.kind() == EventKind.PING && event.mayBeCarried())) {
      return TouchSource.NONE;
    }
    if (!isBlankOrDirect(event.campaign()) || !isBlankOrDirect(event.channel())) {
      return new TouchSource(event.campaign(), event.channel());
    }
    return referrers && event.kind().isOnSite() ? referral(event) : TouchSource.NONE;
  }

  private static boolean isBlankOrDirect(@Nullable String name) {
    return name == null || DIRECT.contains(name.toLowerCase(Locale.ROOT));
  }

  private static TouchSource referral(Event event) {
    String from = host(event.referrer());
    if (from == null || event.hasInsideReferrer()) {
      return TouchSource.NONE;
    }
    String to = host(event.pageUrl());
    // With no address to compare, an arrival is a page view, and in an Adobe visit its first hit.
    VisitPosition position = event.visitPosition();
    boolean mayArrive = event.isPageView() && (position == null || position.hitNumber() <= 1);
    boolean outside = to == null ? mayArrive : !from.equals(to) && !site(from).equals(site(to));
    if (!outside) {
      return TouchSource.NONE;
    }
    Referrer known = Referrers.builtIn().lookup(from, path(event.referrer()));
    return known == null
        ? new TouchSource(from, "referral")
        : new TouchSource(known.source(), known.medium());
  }

  private static @Nullable String path(@Nullable String url) {
    Matcher matcher = ADDRESS.matcher(url == null ? "" : url);
    return matcher.lookingAt() ? matcher.group(2) : null;
  }

  private static @Nullable String host(@Nullable String url) {
    Matcher matcher = ADDRESS.matcher(url == null ? "" : url);
    return matcher.lookingAt() ? matcher.group(1).toLowerCase(Locale.ROOT) : null;
  }

  /** The domain that an owner registers, so that a site's own subdomains are not outside it. */
  private static String site(String host) {
    if (!InternetDomainName.isValid(host)) {
      return host;
    }
    InternetDomainName name = InternetDomainName.from(host);
    if (name.isUnderPublicSuffix()) {
      return name.topPrivateDomain().toString();
    }
    List<String> labels = name.parts();
    return String.join(".", labels.subList(Math.max(0, labels.size() - 2), labels.size()));
  }
}
