package dev.footfall.folder.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.footfall.table.internal.StagedFile;
import java.util.List;

/**
 * What a run decided. Once this is stored, the run has happened: anyone can carry it out, any
 * number of times. Paths are within the output folder.
 *
 * @param moves the files to publish
 * @param deletes the files that they replace
 * @param ledger for the next run
 * @param manifest for people and their programs, written last; a JSON null in a claim
 */
public record Commit(
    List<StagedFile> moves, List<String> deletes, Ledger ledger, JsonNode manifest) {

  /**
   * A stream's hold on a run's number. It hands on what the run began with, and changes nothing.
   */
  static Commit claim(Ledger ledger) {
    return new Commit(List.of(), List.of(), ledger, NullNode.getInstance());
  }

  boolean claims() {
    return manifest.isNull();
  }

  /** Where the files to publish are. */
  List<String> stagingFolders() {
    return moves.stream()
        .map(file -> file.from().substring(0, file.from().lastIndexOf('/')))
        .distinct()
        .toList();
  }
}
