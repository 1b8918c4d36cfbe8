package dev.footfall.options.internal;

import com.google.common.collect.ImmutableList;
import dev.footfall.filerun.internal.Request;
import dev.footfall.filerun.internal.Source;
import dev.footfall.folder.internal.RunFlags;
import dev.footfall.options.AnalyzeOptions;
import dev.footfall.schema.internal.ExtraColumns;
import dev.footfall.source.internal.SourceSettings;
import dev.footfall.spend.internal.ChannelsFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Works out a run's {@link Kept} flags from those that were given and those that its folder has.
 */
public final class KeptFlags {
  private static final ImmutableList<Flag> FLAGS =
      Arrays.stream(AnalyzeOptions.class.getDeclaredMethods())
          .filter(getter -> getter.isAnnotationPresent(Kept.class))
          .map(
              getter ->
                  new Flag(CommandLine.flagOf(getter), getter, getter.getAnnotation(Kept.class)))
          .sorted(Comparator.comparing(Flag::name))
          .collect(ImmutableList.toImmutableList());

  private KeptFlags() {}

  private record Flag(String name, Method getter, Kept kept) {
    String byDefault() {
      return kept.byDefault();
    }

    @Nullable Object valueIn(AnalyzeOptions options) {
      try {
        return getter.invoke(options);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** The flags that were given, checked. One given with no value has its default. */
  public static Map<String, String> given(AnalyzeOptions options) {
    Map<String, String> given = new TreeMap<>();
    for (Flag flag : FLAGS) {
      Object value = flag.valueIn(options);
      if (value != null) {
        given.put(flag.name(), spell(flag.name(), value.toString()));
      }
    }
    return given;
  }

  /** A flag's one spelling of a value. */
  static String spell(String name, String value) {
    Flag flag = FLAGS.stream().filter(known -> known.name().equals(name)).findFirst().orElseThrow();
    return value.isBlank() ? flag.byDefault() : flag.kept().value().spell(name, value.strip());
  }

  /** A folder's flags, with those that it was made without. */
  static Map<String, String> withDefaults(Map<String, String> kept) {
    Map<String, String> all = new TreeMap<>(EarlierDefaults.filledIn(kept));
    FLAGS.forEach(flag -> all.putIfAbsent(flag.name(), flag.byDefault()));
    all.values().removeIf(String::isEmpty);
    return all;
  }

  /** What the given flags ask of a folder that has kept some; a new one has kept none. */
  public static Request request(
      AnalyzeOptions options, Map<String, String> given, Map<String, String> kept)
      throws IOException {
    kept = EarlierDefaults.filledIn(kept);
    Map<String, String> flags = new TreeMap<>();
    Map<String, String> reading = new TreeMap<>();
    List<String> changedResults = new ArrayList<>();
    boolean changesReading = false;
    boolean changesEvents = false;
    for (Flag flag : FLAGS) {
      String name = flag.name();
      String before = kept.getOrDefault(name, flag.byDefault());
      String value = given.getOrDefault(name, before);
      if (name.equals("tables")
          && !options.getRebuild()
          && EarlierDefaults.meansKeptTables(value, kept)) {
        value = before;
      }
      boolean isReading = RunFlags.READING.contains(name);
      if (!value.isEmpty()) {
        flags.put(name, value);
      }
      if (!value.isEmpty() && isReading) {
        reading.put(name, value);
      }
      // Newer rates are routine, but with --rebuild they are meant for the old rows too.
      boolean isFree =
          !flag.kept().changesResults() && !(name.equals("rates") && options.getRebuild());
      boolean changes = !kept.isEmpty() && !value.equals(before) && !isFree;
      changesReading |= changes && isReading;
      if (changes && !isReading) {
        String phrase =
            "--"
                + name
                + "="
                + value
                + ", where the folder has "
                + (before.isEmpty() ? "none" : before);
        changedResults.add(phrase);
        changesEvents |= !flag.kept().isOfRules();
      }
    }
    Extensions.addNames(flags);
    Extensions.missing(kept, flags, options.getRebuild()).ifPresent(changedResults::add);
    if (options.getRebuild() && !StreamSettings.analyzesStream(options)) {
      Extensions.withoutPast(kept, flags).ifPresent(changedResults::add);
    } else {
      Extensions.noteBegunLate(kept, flags);
    }
    readChannels(flags, given, kept);
    if (!kept.isEmpty()
        && !Objects.equals(flags.get(ChannelsFile.RULES), kept.get(ChannelsFile.RULES))) {
      changedResults.add("the rules of --channels are not those that the folder has");
    }
    if (kept.containsKey(ExtraColumns.BEGUN_IN)
        && (changedResults.isEmpty() || EarlierDefaults.areIn(flags))) {
      flags.put(ExtraColumns.BEGUN_IN, kept.get(ExtraColumns.BEGUN_IN));
    }
    if (options.getAllowDamaged()) {
      reading.put("allowDamaged", "true");
    }
    List<Source> sources = new ArrayList<>();
    if (options.getInput() != null) {
      sources.add(new Source(options.getInput(), reading, Set.of(), changesReading));
    }
    if (options.getSources() != null) {
      sources.addAll(SourcesFile.read(options.getSources(), flags, reading));
    }
    return new Request(
        sources,
        flags,
        reading,
        changedResults,
        given.keySet(),
        changesEvents,
        options.getRebuild());
  }

  /** A request that brings no input and changes no flag. */
  public static Request unchanged(Map<String, String> kept) {
    return new Request(List.of(), withDefaults(kept), Map.of(), List.of(), Set.of(), false, false);
  }

  /** Adds the file's rules to the flags. If it is no longer there, the folder's copy serves. */
  private static void readChannels(
      Map<String, String> flags, Map<String, String> given, Map<String, String> kept)
      throws IOException {
    String path = flags.get("channels");
    if (path == null) {
      return;
    }
    String before = kept.get(ChannelsFile.RULES);
    boolean isGone = !given.containsKey("channels") && Storage.of(path).find(path).isEmpty();
    flags.put(
        ChannelsFile.RULES,
        isGone && before != null
            ? before
            : ChannelsFile.read(path, SourceSettings.of(flags).charset()));
  }
}
