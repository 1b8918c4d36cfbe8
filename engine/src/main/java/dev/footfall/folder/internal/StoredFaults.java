package dev.footfall.folder.internal;

import dev.footfall.source.UnusableInputException;

/** How a stored file that cannot be used is refused. */
final class StoredFaults {
  private StoredFaults() {}

  static UnusableInputException damaged(String path, String why) {
    return new UnusableInputException(
        path
            + " is damaged: "
            + why
            + ". Restore it from a backup, or run all the input into a new --output.");
  }

  static void checkVersion(String path, int found, int newestKnown) {
    if (found < 1) {
      throw damaged(path, "it has no format version");
    } else if (found > newestKnown) {
      throw new UnusableInputException(
          "%s has format version %d, from a newer Footfall; this one reads up to %d. Upgrade to continue the folder."
              .formatted(path, found, newestKnown));
    }
  }
}
