package dev.footfall.testing.internal.oracle;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** GA4's default channel groups. */
record ChannelGroups(String source, String medium, String campaign) {
  static String of(@Nullable String source, @Nullable String medium, @Nullable String campaign) {
    ChannelGroups rules = new ChannelGroups(lower(source), lower(medium), lower(campaign));
    if (rules.campaign.contains("cross-network")) {
      return "Cross-network";
    }
    return rules.medium.matches(".*cp.*|paid.*|ppc|retargeting") ? rules.paid() : rules.unpaid();
  }

  private String paid() {
    if (isShop()) {
      return "Paid Shopping";
    } else if (Sites.SEARCH.contains(source)) {
      return "Paid Search";
    } else if (Sites.SOCIAL.contains(source)) {
      return "Paid Social";
    } else if (Sites.VIDEO.contains(source)) {
      return "Paid Video";
    }
    return isDisplay() ? "Display" : "Paid Other";
  }

  private String unpaid() {
    if (isDisplay()) {
      return "Display";
    } else if (isShop()) {
      return "Organic Shopping";
    } else if (Sites.SOCIAL.contains(source) || medium.matches("sm|social([- ](network|media))?")) {
      return "Organic Social";
    } else if (Sites.VIDEO.contains(source) || medium.contains("video")) {
      return "Organic Video";
    } else if (Sites.SEARCH.contains(source) || medium.matches("organic|search")) {
      return "Organic Search";
    } else if (medium.matches("ai-assistant|chatbot")) {
      return "AI Assistant";
    } else if (medium.matches("referral|app|link")) {
      return "Referral";
    }
    return other();
  }

  private String other() {
    if (eitherMatches("e[-_ ]?mail")) {
      return "Email";
    } else if (medium.matches("affiliates?")) {
      return "Affiliates";
    } else if (medium.equals("audio")) {
      return "Audio";
    } else if (eitherMatches("sms")) {
      return "SMS";
    }
    boolean pushed =
        medium.matches(".*push|.*(mobile|notification).*") || source.equals("firebase");
    return pushed ? "Mobile Push Notifications" : "Unassigned";
  }

  private boolean isShop() {
    return campaign.matches(".*shopping.*|(.*[^a-df-z])?shop.*");
  }

  private boolean isDisplay() {
    return medium.matches("display|banner|expandable|interstitial|cpm");
  }

  private boolean eitherMatches(String pattern) {
    return source.matches(pattern) || medium.matches(pattern);
  }

  private static String lower(@Nullable String text) {
    return text == null ? "" : text.toLowerCase(Locale.ROOT);
  }
}
