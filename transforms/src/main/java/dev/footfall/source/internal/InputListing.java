package dev.footfall.source.internal;

import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns what users give as {@code --input} into files. */
public final class InputListing {
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");

  /** A partition's name may start with an underscore, as {@code _date=2026-03-01} does. */
  private static final Pattern UNWANTED = Pattern.compile("/\\.|/_(?![^/]*=[^/]*/)|\\.part$");

  private InputListing() {}

  /**
   * The files that the paths, folders and globs name, each once, in path order. Inside a folder,
   * hidden names, which start with a dot or an underscore, and unfinished uploads are passed over.
   */
  public static List<InputFile> list(List<String> inputs) throws IOException {
    return List.copyOf(withPartitions(inputs).keySet());
  }

  /** As {@link #list}, with each file's {@link Partitions partition} below its input. */
  public static Map<InputFile, String> withPartitions(List<String> inputs) throws IOException {
    Map<InputFile, String> files = new TreeMap<>(Comparator.comparing(InputFile::path));
    for (String input : inputs) {
      if (input.contains("://") && !Storage.isS3(input) && !input.startsWith("file:")) {
        throw new UnusableInputException(
            "Cannot read a "
                + input.substring(0, input.indexOf("://"))
                + ":// address. Give --input a file, a folder, a glob or s3://.");
      }
      Map<InputFile, String> found = expand(Storage.normalize(input));
      if (found.isEmpty()) {
        throw new UnusableInputException(
            "No file matches " + input + ". Give --input a file, a folder or a glob that exists.");
      }
      found.forEach(
          (file, partition) ->
              files.merge(
                  file, partition, BinaryOperator.maxBy(Comparator.comparingInt(String::length))));
    }
    return files;
  }

  private static Map<InputFile, String> expand(String path) throws IOException {
    Storage storage = Storage.of(path);
    Optional<InputFile> exact = storage.find(path);
    if (exact.isPresent()) {
      return Map.of(exact.get(), "");
    }
    List<InputFile> inside = storage.list(path);
    Matcher wildcard = WILDCARD.matcher(path);
    if (!inside.isEmpty() || !wildcard.find()) {
      return choose(path, inside, InputListing::isWanted);
    }
    String root = path.substring(0, path.lastIndexOf('/', wildcard.start()));
    PathMatcher glob = glob(path.substring(root.length() + 1));
    return choose(root, storage.list(root.isEmpty() ? "/" : root), below -> matches(glob, below));
  }

  private static Map<InputFile, String> choose(
      String folder, List<InputFile> listing, Predicate<String> isChosen) throws IOException {
    Map<InputFile, String> chosen = new HashMap<>();
    for (InputFile file : listing) {
      String below = relative(file, folder);
      if (isChosen.test(below)) {
        chosen.put(file, Partitions.of(below));
      }
    }
    LakeTables.refuse(folder, listing, chosen.keySet());
    return chosen;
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
    return !UNWANTED.matcher("/" + relative).find();
  }
}
