/**
 * The work of {@code recommend}: counts the products that share sessions, and keeps each one's
 * nearest.
 */
package dev.footfall.products.recommend.internal;
