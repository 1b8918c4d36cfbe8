package dev.footfall.touch;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** GA4's default channel groups. The rules are in GA4's order, and the first that fits wins. */
final class DefaultGroups {
  private static final Set<String> DISPLAY =
      Set.of("display", "banner", "expandable", "interstitial", "cpm");
  private static final Set<String> SOCIAL =
      Set.of("social", "social-network", "social-media", "sm", "social network", "social media");
  private static final Set<String> EMAIL = Set.of("email", "e-mail", "e_mail", "e mail");
  private static final Set<String> REFERRAL = Set.of("referral", "app", "link");

  private DefaultGroups() {}

  /** The group of tags in lower case, each empty where it is missing. */
  static String of(String source, String medium, String campaign) {
    if (source.equals("(direct)") && (medium.equals("(none)") || medium.equals("(not set)"))) {
      return TrafficSource.DIRECT.channelGroup();
    } else if (campaign.contains("cross-network")) {
      return "Cross-network";
    }
    String category = namesShop(campaign) ? "shopping" : SiteLists.categoryOf(source);
    if (isPaid(medium)) {
      return paid(category, medium);
    } else if (DISPLAY.contains(medium)) {
      return "Display";
    }
    String organic = organic(category, medium);
    return organic != null ? organic : other(source, medium);
  }

  private static boolean isPaid(String medium) {
    return medium.contains("cp")
        || medium.startsWith("paid")
        || medium.equals("ppc")
        || medium.equals("retargeting");
  }

  /** Such as shop-now or eshop, but not workshop. */
  private static boolean namesShop(String campaign) {
    for (int at = campaign.indexOf("shop"); at >= 0; at = campaign.indexOf("shop", at + 1)) {
      char before = at == 0 ? ' ' : campaign.charAt(at - 1);
      if (before == 'e' || before < 'a' || before > 'z' || campaign.startsWith("shopping", at)) {
        return true;
      }
    }
    return false;
  }

  private static String paid(@Nullable String category, String medium) {
    return switch (category == null ? "" : category) {
      case "shopping" -> "Paid Shopping";
      case "search" -> "Paid Search";
      case "social" -> "Paid Social";
      case "video" -> "Paid Video";
      default -> DISPLAY.contains(medium) ? "Display" : "Paid Other";
    };
  }

  private static @Nullable String organic(@Nullable String category, String medium) {
    if ("shopping".equals(category)) {
      return "Organic Shopping";
    } else if ("social".equals(category) || SOCIAL.contains(medium)) {
      return "Organic Social";
    } else if ("video".equals(category) || medium.contains("video")) {
      return "Organic Video";
    } else if ("search".equals(category) || medium.equals("organic") || medium.equals("search")) {
      return "Organic Search";
    }
    boolean isChatbot =
        "chatbot".equals(category) || medium.equals("chatbot") || medium.equals("ai-assistant");
    return isChatbot ? "AI Assistant" : null;
  }

  private static String other(String source, String medium) {
    if (REFERRAL.contains(medium)) {
      return "Referral";
    } else if (EMAIL.contains(source) || EMAIL.contains(medium)) {
      return "Email";
    } else if (medium.equals("affiliate") || medium.equals("affiliates")) {
      return "Affiliates";
    } else if (medium.equals("audio")) {
      return "Audio";
    } else if (source.equals("sms") || medium.equals("sms")) {
      return "SMS";
    }
    boolean isPush =
        medium.endsWith("push")
            || medium.contains("mobile")
            || medium.contains("notification")
            || source.equals("firebase");
    return isPush ? "Mobile Push Notifications" : ChannelGroups.UNASSIGNED;
  }
}
