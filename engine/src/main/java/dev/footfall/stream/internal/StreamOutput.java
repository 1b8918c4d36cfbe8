package dev.footfall.stream.internal;

import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * What a stream's files are, to the {@link Publisher}. Any step may be cut short and done again.
 */
public interface StreamOutput extends Serializable {
  /** Called before each launch. */
  void begin(StreamFolder folder) throws IOException;

  /** Moves a commit's files into place. */
  void place(StreamFolder folder, int run, StreamCommit commit) throws IOException;

  /** Called once the manifest tells of more commits. */
  default void published(StreamFolder folder) throws IOException {}

  /** Called once the manifest tells of some commits, whose files may now be replaced. */
  default void compact(Publisher publisher, List<StreamCommit> commits) throws IOException {}

  /** Called once a run's last commit is in place. Gives the files for its manifest to list. */
  List<String> finish(StreamFolder folder, int run) throws IOException;

  /** Takes back what an unfinished run has put in place. */
  void withdraw(StreamFolder folder, int run) throws IOException;

  /** What the status line should warn of. */
  default List<String> troubles(StreamFolder folder) throws IOException {
    return List.of();
  }

  /** The fault of a file that a commit names, and that is nowhere. */
  static UnusableInputException gone(String staged) {
    return new UnusableInputException(
        staged + " was staged and is gone. Pass --rebuild to read the run's records again.");
  }
}
