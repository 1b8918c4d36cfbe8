package dev.footfall.source.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what users give as {@code --input} into files. */
public final class InputListing {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  private InputListing() {}

  /**
   * The files that the paths, folders and globs name, each once, in path order. Inside a folder,
   * names that start with a dot or an underscore and unfinished uploads are passed over.
   */
  public static List<InputFile> list(List<String> inputs) throws IOException {
    Map<String, InputFile> files = new TreeMap<>();
    for (String input : inputs) {
      if (input.contains("://") && !Storage.isS3(input) && !input.startsWith("file:")) {
        throw new UnusableInputException(
            "Cannot read a "
                + input.substring(0, input.indexOf("://"))
                + ":// address. Give --input a file, a folder, a glob or s3://.");
      }
      List<InputFile> found = expand(Storage.normalize(input));
      if (found.isEmpty()) {
        throw new UnusableInputException(
            "No file matches " + input + ". Give --input a file, a folder or a glob that exists.");
      }
      found.forEach(file -> files.put(file.path(), file));
    }
    return List.copyOf(files.values());
  }

  private static List<InputFile> expand(String path) throws IOException {
    Storage storage = Storage.of(path);
    Optional<InputFile> exact = storage.find(path);
    if (exact.isPresent()) {
      return List.of(exact.get());
    }
    List<InputFile> inside = storage.list(path);
    Matcher wildcard = WILDCARD.matcher(path);
    if (!inside.isEmpty() || !wildcard.find()) {
      return inside.stream().filter(file -> isWanted(relative(file, path))).toList();
    }
    String root = path.substring(0, path.lastIndexOf('/', wildcard.start()));
    PathMatcher glob = glob(path.substring(root.length() + 1));
    return storage.list(root.isEmpty() ? "/" : root).stream()
        .filter(file -> matches(glob, relative(file, root)))
        .toList();
  }

  private static PathMatcher glob(String pattern) {
    try {
      return java.nio.file.FileSystems.getDefault().getPathMatcher("glob:" + pattern);
    } catch (IllegalArgumentException e) {
      throw new UnusableInputException(
          "No file is named " + pattern + ", and it is not a valid glob. Check its brackets.", e);
    }
  }

  /** A glob names a file, or a folder above it. */
  private static boolean matches(PathMatcher glob, String relative) {
    for (Path part = Path.of(relative); part != null; part = part.getParent()) {
      if (glob.matches(part)) {
        return isWanted(relative);
      }
    }
    return false;
  }

  private static String relative(InputFile file, String root) {
    return file.path().substring(root.length()).replaceFirst("^/", "");
  }

  private static boolean isWanted(String relative) {
    String path = "/" + relative;
    return !path.contains("/.") && !path.contains("/_") && !path.endsWith(".part");
  }
}
