package dev.footfall.forget.internal;

import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.folder.internal.RunCounts;
import dev.footfall.schema.internal.Table;
import java.util.List;
import java.util.Map;

/**
 * The entry in {@code _runs} of an erasure. It names nobody.
 *
 * @param devices those that were erased for their users
 * @param counts all zero, so that a sum over a folder's manifests needs no exception for this one
 * @param erasedRows by table
 * @param files those it rewrote
 */
public record ForgetManifest(
    int version,
    int run,
    String command,
    String started,
    String finished,
    Ids visitors,
    Ids users,
    Devices devices,
    RunCounts counts,
    Map<String, Long> erasedRows,
    List<RunManifest.Output> files,
    List<String> warnings) {

  /** What became of the given ids. All of them are kept out from now on. */
  public record Ids(int erased, int erasedBefore, int notFound) {
    static final Ids NONE = new Ids(0, 0, 0);
  }

  /**
   * How many visitors erased users were seen on.
   *
   * @param shared those that a user who stays was seen on too
   */
  public record Devices(int erased, int shared) {}

  /** Whether any given id was in the folder, if only in a bad row, or had been erased before. */
  public boolean foundAny() {
    return visitors.erased + visitors.erasedBefore + users.erased + users.erasedBefore > 0
        || erasedRows.containsKey(Table.REJECTS.label());
  }
}
