package dev.footfall.products.crawl.internal;

import dev.footfall.export.internal.Export;
import java.util.List;
import java.util.SortedMap;

/**
 * What a crawl did.
 *
 * @param parts the files that it staged
 * @param unlisted pages of earlier crawls that are kept, though this one's input lacks them
 * @param dropped pages of earlier crawls that are not kept
 * @param joined products whose id is one that events have
 * @param examples the first reject for each reason
 */
public record CrawlCounts(
    List<Export.Part> parts,
    long read,
    long unchanged,
    long failed,
    long unlisted,
    long dropped,
    long products,
    long joined,
    SortedMap<String, Long> rejects,
    SortedMap<String, Reject> examples) {
  /**
   * A line of the rejects.
   *
   * @param source what listed the address
   */
  public record Reject(String url, String reason, String detail, String source) {}

  /** How many pages the input led to. */
  public long pages() {
    return read + unchanged + failed;
  }
}
