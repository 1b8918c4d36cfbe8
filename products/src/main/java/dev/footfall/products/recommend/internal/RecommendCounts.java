package dev.footfall.products.recommend.internal;

/**
 * What {@code recommend} wrote.
 *
 * @param path where the table is staged
 * @param sessions those that have a product
 * @param popularRows the rows that only fill a short list
 */
public record RecommendCounts(
    String path, long sessions, int products, long rows, long popularRows) {}
