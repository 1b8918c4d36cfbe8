package dev.footfall.folder.internal;

/** What became of the rows that a run read: {@code read} is the sum of the rest. */
public record RunCounts(
    long read, long kept, long excluded, long duplicates, long sampledOut, long rejected) {
  public static final RunCounts NONE = new RunCounts(0, 0, 0, 0, 0, 0);
}
