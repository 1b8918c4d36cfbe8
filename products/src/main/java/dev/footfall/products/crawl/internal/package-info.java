/** The work of {@code crawl}: chooses pages, fetches them in rounds, and writes the catalogue. */
package dev.footfall.products.crawl.internal;
