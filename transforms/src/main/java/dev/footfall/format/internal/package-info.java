/**
 * The list of input formats, and the choice among them for each file. A new format is a package
 * with a {@code FormatDefinition}, and one line in {@code Format}.
 */
package dev.footfall.format.internal;
