package dev.footfall.serving.internal.publish;

import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/** A worker's share of a publish: some files, to be written as cells of one part of the store. */
interface Load extends Serializable {
  /** The part's name. */
  String part();

  List<InputFile> files();

  void writeTo(CellWriter cells) throws IOException;
}
