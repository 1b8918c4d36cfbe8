/**
 * Tools for testing Footfall and pipelines built on it, from the outside: they write inputs and
 * read tables, and share no code with what they judge.
 *
 * <pre>{@code
 * List<Row> rows = Traffic.adobe().withSeed(7).rows();
 * AdobeFeed.create().withParts(3).write(feed, Rows.shuffle(rows, 7));
 * Launcher.footfall().run("analyze", "--input=" + feed, "--output=" + output);
 * assertThat(OutputFolder.of(output), FolderMatchers.agreesWith(Oracle.of(rows)));
 * }</pre>
 *
 * <p>Reading a folder needs the optional dependencies {@code duckdb_jdbc} and {@code
 * datasketches-java}. Packages under {@code internal} may change in any release.
 */
package dev.footfall.testing;
