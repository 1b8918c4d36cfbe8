package dev.footfall.recordstream.internal;

import dev.footfall.folder.internal.StagedFiles;
import dev.footfall.stream.internal.StreamCommit;
import dev.footfall.stream.internal.StreamFolder;
import dev.footfall.stream.internal.StreamOutput;
import dev.footfall.table.internal.StagedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A processor's files. They may have any names, and may leave the folder, so each commit first
 * notes them in a journal, from which an unfinished run can be taken back.
 */
public record JournaledOutput(RecordProcessor.Delivery delivery) implements StreamOutput {
  /** A run can last for months, so its manifest stops listing files after so many. */
  private static final int MOST_LISTED = 10_000;

  private record Journal(int version, List<String> files) {
    static final int VERSION = 1;
  }

  @Override
  public void begin(StreamFolder folder) {
    // There is no table to begin.
  }

  @Override
  public void place(StreamFolder folder, int run, StreamCommit commit) throws IOException {
    if (commit.moves().isEmpty()) {
      return;
    }
    String journal = String.format(Locale.ROOT, "%s/%012d.json", journals(run), commit.number());
    if (folder.storage().find(folder.resolve(journal)).isEmpty()) {
      // Once there is a journal, a staged file that is missing has been moved.
      folder
          .storage()
          .forEach(
              commit.moves(),
              file -> {
                String staged = folder.resolve(file.from());
                if (folder.storage().find(staged).isEmpty()) {
                  throw StreamOutput.gone(staged);
                }
              });
      folder.replace(
          journal,
          new Journal(Journal.VERSION, commit.moves().stream().map(StagedFile::to).toList()));
    }
    folder.storage().forEach(commit.moves(), file -> StagedFiles.publish(folder.root(), file));
  }

  @Override
  public void published(StreamFolder folder) throws IOException {
    delivery.published(folder);
  }

  @Override
  public List<String> finish(StreamFolder folder, int run) throws IOException {
    List<String> files = new ArrayList<>();
    for (String journal : folder.list(journals(run))) {
      if (files.size() < MOST_LISTED) {
        files.addAll(filesOf(folder, journal));
      }
    }
    return files;
  }

  @Override
  public void withdraw(StreamFolder folder, int run) throws IOException {
    for (String journal : folder.list(journals(run))) {
      List<String> files = filesOf(folder, journal);
      delivery.withdraw(folder, files);
      folder.delete(files.stream());
      folder.delete(Stream.of(journal));
    }
  }

  @Override
  public List<String> troubles(StreamFolder folder) throws IOException {
    return delivery.troubles(folder);
  }

  private static List<String> filesOf(StreamFolder folder, String journal) throws IOException {
    return folder
        .read(journal, Journal.class, Journal.VERSION)
        .map(Journal::files)
        .orElse(List.of());
  }

  private static String journals(int run) {
    return StreamFolder.statePath(run, "commits");
  }
}
