package dev.footfall.serving.internal;

import dev.footfall.options.StoreOptions;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.serving.internal.files.FileStore;
import dev.footfall.serving.internal.hbase.HBaseStore;
import dev.footfall.serving.internal.hbase.StoreAddress;
import dev.footfall.serving.internal.store.Store;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.time.Duration;

/** Opens the store that a command's flags name. */
final class Stores {
  private Stores() {}

  static Store open(StoreOptions options, Duration refresh) throws IOException {
    if (options.getStore() == null) {
      FlagValues.refuseUnused("hbaseConfig", options.getHbaseConfig(), "--store");
      return new FileStore(FlagValues.required(options.getInput(), "input", "FOLDER"), refresh);
    } else if (options.getInput() != null) {
      throw new UnusableInputException(
          "Answers come from --input or from --store, not both. Leave one out; publish loads a folder into a store.");
    }
    return new HBaseStore(StoreAddress.of(options));
  }
}
