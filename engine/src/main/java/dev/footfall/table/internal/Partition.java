package dev.footfall.table.internal;

import java.time.LocalDate;

/**
 * The rows of a table that share a file.
 *
 * @param day the local epoch day
 * @param open whether the next run replaces the file
 */
public record Partition(String table, int day, boolean open) {
  /** Its folder, within an output folder. */
  public String folder() {
    return table + "/date=" + LocalDate.ofEpochDay(day);
  }
}
