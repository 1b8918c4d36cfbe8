/** Parses set queries on visitors, and estimates their sizes from sketches. */
package dev.footfall.serving.internal.query;
