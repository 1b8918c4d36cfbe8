/**
 * Tools for testing Footfall and pipelines built on it, from the outside: they write inputs and
 * read tables, and share no code with what they judge.
 *
 * <p>{@link dev.footfall.testing.Traffic} makes seeded rows, and {@link
 * dev.footfall.testing.AdobeFeed} and {@link dev.footfall.testing.TableFile} write them. Packages
 * under {@code internal} may change in any release.
 */
package dev.footfall.testing;
