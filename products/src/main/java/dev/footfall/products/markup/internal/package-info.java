/**
 * Finds a product in a page's JSON-LD, microdata or Open Graph tags, or by the user's selectors.
 */
package dev.footfall.products.markup.internal;
