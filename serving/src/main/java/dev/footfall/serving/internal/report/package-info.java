/** Reads a folder's figures, and makes them into one HTML page. */
package dev.footfall.serving.internal.report;
