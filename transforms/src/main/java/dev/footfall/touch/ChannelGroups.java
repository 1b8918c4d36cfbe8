package dev.footfall.touch;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import java.io.Serializable;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Puts traffic into groups such as Paid Search: by your own rules first, and then by GA4's. */
public final class ChannelGroups implements Serializable {
  /** The group of a touch that no rule fits. */
  public static final String UNASSIGNED = "Unassigned";

  private static final long serialVersionUID = 1;

  private final ImmutableList<OwnRule> rules;
  private final ImmutableMap<String, String> names;

  private record OwnRule(String source, String channel, String campaign, String group)
      implements Serializable {}

  private ChannelGroups(ImmutableList<OwnRule> rules, ImmutableMap<String, String> names) {
    this.rules = rules;
    this.names = names;
  }

  /** GA4's default rules alone. */
  public static ChannelGroups standard() {
    return new ChannelGroups(ImmutableList.of(), ImmutableMap.of());
  }

  /**
   * With a rule that is tried after those given before it. Each of its three patterns ignores
   * letter case, and {@code *} in it stands for any text, or none.
   */
  public ChannelGroups withRule(String source, String channel, String campaign, String group) {
    OwnRule rule = new OwnRule(lower(source), lower(channel), lower(campaign), group);
    return new ChannelGroups(
        ImmutableList.<OwnRule>builder().addAll(rules).add(rule).build(), names);
  }

  /** Shows a channel, such as Adobe's id {@code 3}, under a name. */
  public ChannelGroups withName(String channel, String name) {
    return new ChannelGroups(
        rules,
        ImmutableMap.<String, String>builder()
            .putAll(names)
            .put(lower(channel), name)
            .buildKeepingLast());
  }

  /** The tags with their group; {@link TrafficSource#DIRECT} for none. */
  public TrafficSource classify(Tags tags) {
    if (tags.isNone()) {
      return TrafficSource.DIRECT;
    }
    String source = lower(tags.source());
    String channel = lower(tags.channel());
    String campaign = lower(tags.campaign());
    String name = names.getOrDefault(channel, tags.channel());
    String group = ownGroup(source, channel, campaign);
    return new TrafficSource(
        tags.campaign(),
        name,
        tags.source(),
        group != null ? group : DefaultGroups.of(source, lower(name), campaign));
  }

  private @Nullable String ownGroup(String source, String channel, String campaign) {
    for (OwnRule rule : rules) {
      if (fits(source, rule.source())
          && fits(channel, rule.channel())
          && fits(campaign, rule.campaign())) {
        return rule.group();
      }
    }
    return null;
  }

  private static boolean fits(String text, String pattern) {
    return pattern.equals("*")
        || (pattern.contains("*")
            ? FilenameUtils.wildcardMatch(text, pattern)
            : pattern.equals(text));
  }

  private static String lower(@Nullable String text) {
    return text == null ? "" : text.toLowerCase(Locale.ROOT);
  }
}
