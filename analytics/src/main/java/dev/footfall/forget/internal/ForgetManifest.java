package dev.footfall.forget.internal;

import dev.footfall.filerun.internal.RunManifest;
import dev.footfall.folder.internal.RunCounts;
import java.util.List;
import java.util.Map;

/**
 * The entry in {@code _runs} of an erasure. It names no visitor.
 *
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
    Visitors visitors,
    RunCounts counts,
    Map<String, Long> erasedRows,
    List<RunManifest.Output> files,
    List<String> warnings) {

  /** What became of the given ids. All of them are kept out from now on. */
  public record Visitors(int erased, int erasedBefore, int notFound) {}
}
