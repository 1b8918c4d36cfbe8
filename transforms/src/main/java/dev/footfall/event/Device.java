package dev.footfall.event;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kind of machine that a visitor used. A television or a server is none of these. */
public enum Device {
  DESKTOP,
  MOBILE,
  TABLET;

  private static final Device[] ALL = values();

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Its name in the tables. */
  public String label() {
    return label;
  }

  /** What stands for a device, or for none, in stored bytes: 0 to 3. */
  public static int codeOf(@Nullable Device device) {
    return device == null ? 0 : device.ordinal() + 1;
  }

  /** The inverse of {@link #codeOf}. */
  public static @Nullable Device ofCode(int code) {
    return code == 0 ? null : ALL[code - 1];
  }
}
