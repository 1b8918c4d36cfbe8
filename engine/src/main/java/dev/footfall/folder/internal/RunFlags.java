package dev.footfall.folder.internal;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Maps;
import java.util.Map;
import java.util.TreeMap;

/** A folder's stream and its batches share the flags that decide results, and no others. */
public final class RunFlags {
  /** The flags that are kept with each file, and not applied to those read before. */
  public static final ImmutableSet<String> READING =
      ImmutableSet.of(
          "format",
          "header",
          "columns",
          "timeFormat",
          "decimalMark",
          "kinds",
          "encoding",
          "allowDamaged");

  private RunFlags() {}

  /** The shared flags of one run, with the others of another. */
  public static Map<String, String> combine(Map<String, String> shared, Map<String, String> own) {
    Map<String, String> all = new TreeMap<>(Maps.filterKeys(shared, flag -> !isOwn(flag)));
    all.putAll(Maps.filterKeys(own, RunFlags::isOwn));
    return all;
  }

  private static boolean isOwn(String flag) {
    return READING.contains(flag) || flag.equals("allowedLateness");
  }
}
