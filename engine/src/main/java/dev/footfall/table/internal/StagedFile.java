package dev.footfall.table.internal;

/**
 * A file that is written but not yet published. Paths are within the output folder.
 *
 * @param from where it is
 * @param to where a commit will move it
 * @param rows how many rows it has; 0 for state
 */
public record StagedFile(String from, String to, long rows) {}
