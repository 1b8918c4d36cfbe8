package dev.footfall.spend.internal;

import dev.footfall.codec.Decoder;
import dev.footfall.codec.Encoder;
import dev.footfall.folder.internal.StateFiles;
import dev.footfall.sort.internal.RecordWriter;
import dev.footfall.totals.internal.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** All the spend that a folder was given, with the path that each figure came from. */
public final class KeptSpend {
  public static final KeptSpend NONE = new KeptSpend(List.of());

  /** Oldest first. */
  private final List<Given> files;

  private record Given(String path, Spend spend) {}

  private KeptSpend(List<Given> files) {
    this.files = files;
  }

  public boolean isEmpty() {
    return files.isEmpty();
  }

  /** With a file in place of all that its path said before of the days that it has. */
  public KeptSpend with(String path, Spend spend) {
    Set<Integer> days =
        spend.days().keySet().stream().map(Totals.AccountDay::day).collect(Collectors.toSet());
    List<Given> all = new ArrayList<>();
    for (Given file : files) {
      all.add(file.path().equals(path) ? new Given(path, file.spend().without(days)) : file);
    }
    all.add(new Given(path, spend));
    all.removeIf(file -> file.spend().days().isEmpty());
    return new KeptSpend(all);
  }

  /** The latest figure of each day and campaign. Names are kept as written, for a rebuild. */
  public Spend figures(boolean keepsCase) {
    return files.stream()
        .map(file -> keepsCase ? file.spend() : file.spend().inLowerCase())
        .reduce(Spend.NONE, Spend::updatedBy);
  }

  /** Writes a state file. */
  public void write(String path) throws IOException {
    try (RecordWriter out = StateFiles.create(path)) {
      Encoder record = new Encoder();
      for (Given file : files) {
        record.clear();
        record.writeString(file.path());
        file.spend().encode(record);
        out.add(record);
      }
    }
  }

  /** Reads what {@link #write} wrote. */
  public static KeptSpend read(String path) throws IOException {
    List<Given> files = new ArrayList<>();
    StateFiles.readVersioned(
        path,
        (record, version) -> {
          Decoder in = record.decoder();
          files.add(new Given(in.readString(), Spend.decode(in, version)));
        });
    return new KeptSpend(files);
  }
}
