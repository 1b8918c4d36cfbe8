package dev.footfall.serving.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The markup, styles and scripts that pages are made of. */
public final class Texts {
  private Texts() {}

  /** A resource beside a class, with the line ends that a browser hashes. */
  public static String of(Class<?> owner, String name) {
    try {
      return Resources.toString(Resources.getResource(owner, name), UTF_8).replace("\r\n", "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
