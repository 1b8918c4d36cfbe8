package dev.footfall.source.internal;

import dev.footfall.storage.internal.InputFile;

/** What earlier runs have read, as far as a listing can tell. */
public interface KnownInputs {
  /** For a job with no earlier runs. */
  KnownInputs NONE =
      new KnownInputs() {
        @Override
        public boolean hasFile(InputFile file) {
          return false;
        }

        @Override
        public boolean hasDelivery(String delivery) {
          return false;
        }

        @Override
        public boolean awaitsManifest(InputFile file) {
          return false;
        }
      };

  /** Whether a file of this path, size and time was read. */
  boolean hasFile(InputFile file);

  /** Whether an Adobe delivery was read. */
  boolean hasDelivery(String delivery);

  /** Whether a file was read before its delivery's manifest came. */
  boolean awaitsManifest(InputFile file);
}
