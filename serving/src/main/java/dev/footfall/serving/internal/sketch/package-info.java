/**
 * Merges sketches of visitors. It also runs inside HBase, so it uses nothing else of Footfall's.
 */
package dev.footfall.serving.internal.sketch;
