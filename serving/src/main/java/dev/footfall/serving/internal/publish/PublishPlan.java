package dev.footfall.serving.internal.publish;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import dev.footfall.folder.internal.Json;
import dev.footfall.options.internal.PublishSettings;
import dev.footfall.serving.internal.files.Listing;
import dev.footfall.serving.internal.files.TableFiles;
import dev.footfall.serving.internal.hbase.Head;
import dev.footfall.serving.internal.hbase.Layout;
import dev.footfall.serving.internal.store.ServedTable;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * What a publish is to do.
 *
 * @param head the next one, but for the accounts and cells of the parts that are to be loaded
 * @param loads the largest first
 */
record PublishPlan(Head head, List<Load> loads) {
  /** Covers the difference between this machine's clock and those of the region servers. */
  private static final int MARGIN_PERCENT = 2;

  /** The loads of each part that the folders have. */
  static ListMultimap<String, Load> loadsOf(Listing listing, Consumer<String> warn)
      throws IOException {
    ListMultimap<String, Load> loads = MultimapBuilder.treeKeys().arrayListValues().build();
    for (ServedTable table : ServedTable.values()) {
      TableFiles files = listing.files(table);
      files.all(); // Refuses files of two runs.
      Multimaps.asMap(files.byDay())
          .forEach(
              (day, ofDay) -> loads.put(Layout.part(table, day), new TableLoad(table, day, ofDay)));
    }
    if (listing.analyzed() != null) {
      loads.putAll(Layout.TRIGGERS, TriggerLoad.of(listing.analyzed(), warn));
    }
    return loads;
  }

  /** Keeps the parts whose files are unchanged, and the tables that the folders say nothing of. */
  static PublishPlan of(
      Listing listing,
      ListMultimap<String, Load> wanted,
      Head before,
      long generation,
      PublishSettings settings)
      throws IOException {
    Map<String, Head.Part> parts = new TreeMap<>(before.parts());
    if (listing.analyzed() != null) {
      parts.keySet().removeIf(name -> name.contains("/") || name.equals(Layout.TRIGGERS));
    }
    long now = System.currentTimeMillis();
    long ttl = settings.ttl().toMillis();
    List<Load> loads = new ArrayList<>();
    for (String name : wanted.keySet()) {
      String source =
          DigestUtils.md5Hex(
              Json.write(List.of(ttl, wanted.get(name).stream().map(Load::files).toList())));
      Head.Part part = before.parts().get(name);
      // Triggers are meant to run out, so only new state loads them again.
      if (part == null
          || settings.reload()
          || !part.source().equals(source)
          || (part.expires() - now < ttl / 2 && !name.equals(Layout.TRIGGERS))) {
        part =
            new Head.Part(source, generation, now + ttl - ttl * MARGIN_PERCENT / 100, Set.of(), 0);
        loads.addAll(wanted.get(name));
      }
      parts.put(name, part);
    }
    loads.sort(
        Comparator.comparingLong(load -> -load.files().stream().mapToLong(InputFile::size).sum()));
    int run = listing.analyzed() == null ? before.run() : listing.run();
    boolean isLowerCase = listing.analyzed() == null ? before.isLowerCase() : !listing.keepsCase();
    return new PublishPlan(
        new Head(UUID.randomUUID().toString(), generation, run, isLowerCase, parts), loads);
  }
}
