package dev.footfall.testing.internal.feed;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The text file that lists a delivery's files, with their digests and counts. */
final class DeliveryManifest {
  private DeliveryManifest() {}

  static String of(List<Path> lookups, Map<Path, Long> recordsByFile) throws IOException {
    long total = recordsByFile.values().stream().mapToLong(Long::longValue).sum();
    StringBuilder text = new StringBuilder("Datafeed-Manifest-Version: 1.0\n");
    text.append("Lookup-Files: " + lookups.size() + "\n");
    text.append("Data-Files: " + recordsByFile.size() + "\n");
    text.append("Total-Records: " + total + "\n");
    for (Path lookup : lookups) {
      text.append(block("Lookup-File", lookup));
    }
    for (Map.Entry<Path, Long> data : recordsByFile.entrySet()) {
      text.append(block("Data-File", data.getKey()) + "Record-Count: " + data.getValue() + "\n");
    }
    return text.toString();
  }

  private static String block(String key, Path file) throws IOException {
    return String.join(
        "\n",
        "",
        key + ": " + file.getFileName(),
        "MD5-Digest: " + md5(file),
        "File-Size: " + Files.size(file),
        "");
  }

  private static String md5(Path file) throws IOException {
    MessageDigest digest;
    try {
      digest = MessageDigest.getInstance("MD5");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has MD5", e);
    }
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}
