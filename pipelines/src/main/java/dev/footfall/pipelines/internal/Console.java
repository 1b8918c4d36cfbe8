package dev.footfall.pipelines.internal;

import java.io.PrintStream;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Where a command speaks: results to standard output, and all else to standard error. */
public final class Console {
  /** Users' text must not move the cursor or recolour a terminal. */
  private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\n\t]]");

  private final PrintStream out;
  private final PrintStream err;
  private final Set<String> warned = ConcurrentHashMap.newKeySet();

  public Console(PrintStream out, PrintStream err) {
    this.out = out;
    this.err = err;
  }

  public void print(String text) {
    out.println(plain(text));
  }

  public void progress(String text) {
    err.println(plain(text));
  }

  /** Equal warnings are shown once. */
  public void warn(String text) {
    if (warned.add(text)) {
      err.println("Warning: " + plain(text));
    }
  }

  public void error(String text) {
    err.println("footfall: " + plain(text));
  }

  private static String plain(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
