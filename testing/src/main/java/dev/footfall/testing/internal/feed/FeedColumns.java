package dev.footfall.testing.internal.feed;

import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The column names of generated feeds, in the alphabetical order of real ones. */
public final class FeedColumns {
  private static final int FULL_WIDTH = 1_200;
  private static final List<String> NARROW =
      words(
          """
          browser campaign customer_perspective date_time duplicate_purchase evar5 exclude_hit
          hit_source hitid_high hitid_low mcvisid post_campaign post_channel post_cust_hit_time_gmt
          post_evar5 post_event_list post_page_event post_page_url post_pagename post_product_list
          post_purchaseid post_referrer post_visid_high post_visid_low username va_closer_id
          va_instance_event visit_num visit_page_num visit_start_time_gmt""");
  private static final List<String> TRAITS =
      words(
          """
          action age channel clicks content count day depth group hour id kind label length level
          medium mode name number order origin path place position rank region score source stage
          state step term time title total type value version week width""");
  private static final List<String> FAMILIES = words("mobile video social survey audio");

  private FeedColumns() {}

  /** The columns that generated rows fill. */
  public static SortedSet<String> narrow() {
    return new TreeSet<>(NARROW);
  }

  /** Those, and enough others for a feed with every column switched on. */
  public static SortedSet<String> wide() {
    SortedSet<String> columns = narrow();
    columns.addAll(Padding.columns());
    for (int i = 1; i <= 250; i++) {
      addWithPost(columns, "evar" + i);
    }
    for (int i = 1; i <= 75; i++) {
      addWithPost(columns, "prop" + i);
    }
    for (String family : FAMILIES) {
      TRAITS.forEach(trait -> addWithPost(columns, family + trait));
    }
    for (int i = 1; columns.size() < FULL_WIDTH; i++) {
      columns.add("aux.field-" + i);
    }
    return columns;
  }

  private static void addWithPost(SortedSet<String> columns, String name) {
    columns.add(name);
    columns.add("post_" + name);
  }

  static List<String> words(String text) {
    return List.of(text.split("\\s+", -1));
  }
}
