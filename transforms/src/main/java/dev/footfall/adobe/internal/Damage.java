package dev.footfall.adobe.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.FileBytes;
import dev.footfall.storage.internal.InputFile;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What to do about a delivery that fails a check: stop, or with {@code --allowDamaged}, warn. */
record Damage(boolean allowed, Consumer<String> warn) {
  void found(String fault) {
    if (!allowed) {
      throw new UnusableInputException(
          fault + ". Fetch the delivery again, or pass --allowDamaged to read what is there.");
    }
    warn.accept(fault + ". Read anyway, by --allowDamaged.");
  }

  void checkDigest(FileBytes bytes, Manifest.@Nullable Entry declared) throws IOException {
    if (declared != null && declared.md5() != null) {
      checkDigest(bytes.file(), bytes.md5(), declared.md5());
    }
  }

  void checkDigest(InputFile file, String md5, @Nullable String expected) {
    if (expected != null && !expected.equalsIgnoreCase(md5)) {
      found(
          "%s has the MD5 digest %s, but its manifest says %s"
              .formatted(file.path(), md5, expected));
    }
  }
}
