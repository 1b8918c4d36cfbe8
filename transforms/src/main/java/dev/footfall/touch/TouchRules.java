package dev.footfall.touch;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.footfall.event.Event;
import dev.footfall.event.EventKind;
import dev.footfall.event.VisitPosition;
import dev.footfall.referrer.internal.Referrers;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Says whether an event is a touch, and of what. Its own campaign, channel and source come first;
 * what they leave out is taken from its address's tags, an ad's click id, and then its referrer.
 */
public final class TouchRules implements Serializable {
  private static final long serialVersionUID = 1;
  private static final Set<String> NO_VALUE =
      Set.of("", "direct", "(direct)", "none", "(none)", "(not set)");

  private final ImmutableSet<TouchKind> kinds;
  private final ImmutableList<String> ignoredHosts;
  private final boolean keepsCase;
  private final ChannelGroups groups;

  /** Made at the first outside referrer. Two threads may each make it, to the same effect. */
  private transient volatile @Nullable Referrers ignored;

  private TouchRules(
      ImmutableSet<TouchKind> kinds,
      ImmutableList<String> ignoredHosts,
      boolean keepsCase,
      ChannelGroups groups) {
    this.kinds = kinds;
    this.ignoredHosts = ignoredHosts;
    this.keepsCase = keepsCase;
    this.groups = groups;
  }

  /** As {@code analyze} has them by default: campaigns and referrers, in lower case. */
  public static TouchRules create() {
    return new TouchRules(
        Sets.immutableEnumSet(TouchKind.CAMPAIGN, TouchKind.REFERRER),
        ImmutableList.of(),
        /* keepsCase= */ false,
        ChannelGroups.standard());
  }

  /** What counts as a touch. */
  public TouchRules withKinds(Set<TouchKind> value) {
    return new TouchRules(Sets.immutableEnumSet(value), ignoredHosts, keepsCase, groups);
  }

  /** Hosts, with their subdomains, that are no touch, besides the payment and sign-in sites. */
  public TouchRules withIgnoredReferrers(Collection<String> hosts) {
    ImmutableList.Builder<String> plain = ImmutableList.builder();
    for (String host : hosts) {
      String url = host.contains("//") ? host : "//" + host;
      Address address = Address.of(url.replace("//*.", "//"));
      checkArgument(address != null && address.host().contains("."), "%s is not a host", host);
      plain.add(address.host());
    }
    return new TouchRules(kinds, plain.build(), keepsCase, groups);
  }

  /** Whether {@code Brand} and {@code brand} stay two campaigns. */
  public TouchRules withKeptCase(boolean value) {
    return new TouchRules(kinds, ignoredHosts, value, groups);
  }

  /** How touches are grouped. */
  public TouchRules withGroups(ChannelGroups value) {
    return new TouchRules(kinds, ignoredHosts, keepsCase, requireNonNull(value));
  }

  /** The hosts of {@link #withIgnoredReferrers}. */
  public List<String> ignoredReferrers() {
    return ignoredHosts;
  }

  /** How touches are grouped. */
  public ChannelGroups groups() {
    return groups;
  }

  /**
   * The tags of the touch that an event is, or {@link Tags#NONE}.
   *
   * @param wasOnSite whether its visitor was on the site within the session gap before it
   */
  public Tags tagsOf(Event event, boolean wasOnSite) {
    // A tracker's ping repeats its page's campaign and referrer, from any of several tabs.
    if ((event.kind() == EventKind.IMPRESSION && !kinds.contains(TouchKind.IMPRESSION))
        || (event.kind() == EventKind.PING && event.mayBeCarried())) {
      return Tags.NONE;
    }
    Tags tags = cleaned(new Tags(event.campaign(), event.channel(), event.source()));
    if (event.hasOwnTouchesOnly() || !event.kind().isOnSite()) {
      return tags;
    }
    LandingTags landing = LandingTags.of(event.pageUrl());
    tags = tags.orElse(cleaned(landing.utm())).orElse(landing.clickId());
    if (tags.isNone()) {
      return kinds.contains(TouchKind.REFERRER) ? referral(event, wasOnSite) : tags;
    }
    return tags.channel() != null && tags.source() != null
        ? tags
        : tags.orElse(referral(event, /* wasOnSite= */ false));
  }

  private Tags cleaned(Tags tags) {
    return tags.isNone()
        ? Tags.NONE
        : new Tags(cleaned(tags.campaign()), cleaned(tags.channel()), cleaned(tags.source()));
  }

  private @Nullable String cleaned(@Nullable String tag) {
    String plain = tag == null ? "" : tag.strip();
    String lower = plain.toLowerCase(Locale.ROOT);
    return NO_VALUE.contains(lower) ? null : keepsCase ? tag : lower;
  }

  private Tags referral(Event event, boolean wasOnSite) {
    String referrer = event.referrer();
    if (referrer == null
        || event.hasInsideReferrer()
        || Address.haveOneOrigin(referrer, event.pageUrl())) {
      return Tags.NONE;
    }
    Address from = Address.of(referrer);
    if (from == null || !isArrival(event, from) || isIgnored(from)) {
      return Tags.NONE;
    }
    Tags listed = SiteLists.named(from);
    // An unknown site that sends the visitor back so soon is a bank, a login or the shop's own.
    return !listed.isNone() || wasOnSite ? listed : new Tags(null, "referral", from.host());
  }

  private static boolean isArrival(Event event, Address from) {
    Address to = Address.of(event.pageUrl());
    if (to != null) {
      return !from.isOfSameSite(to);
    }
    // With no address to compare, an arrival is a page view, and in an Adobe visit its first hit.
    VisitPosition position = event.visitPosition();
    return event.isPageView() && (position == null || position.hitNumber() <= 1);
  }

  private boolean isIgnored(Address referrer) {
    Referrers list = ignored;
    if (list == null) {
      list = SiteLists.ignored(ignoredHosts);
      ignored = list;
    }
    return list.lookup(referrer.host(), referrer.path()) != null;
  }
}
