package dev.footfall.options.internal;

import com.google.common.collect.Iterables;
import dev.footfall.options.InputOptions;
import dev.footfall.options.StreamOptions;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.Storage;
import java.beans.Introspector;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.aws2.options.S3Options;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;

/** Reads a command's arguments into Beam's options, with messages meant for people. */
public final class CommandLine {
  /** Given more than once, these add up. */
  private static final Set<String> LISTS =
      Set.of("keep", "metrics", "models", "tables", "touches", "columns", "select", "rules");

  /** Options travel with the job and show in runners' pages, so no key may be one. */
  private static final Set<String> SECRETS = Set.of("SSECustomerKey");

  // Beam refuses two properties of one name whose defaults differ, and Spark has this one.
  private static final String CHECKPOINT_FLAG = "checkpointDir";
  private static final String CHECKPOINT_PROPERTY = "streamCheckpointDir";

  private final Class<? extends PipelineOptions> type;
  private final Map<String, Class<?>> known = new TreeMap<>();
  private final List<String> inputs = new ArrayList<>();
  private final Map<String, List<String>> values = new LinkedHashMap<>();

  /** Reads {@code --flag=value}, {@code --flag value} and, for a switch, {@code --flag}. */
  public CommandLine(Class<? extends PipelineOptions> type, List<String> arguments) {
    this.type = type;
    PipelineOptionsFactory.getRegisteredOptions().forEach(this::learn);
    learn(S3Options.class);
    learn(type);
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      read(rest.next(), rest);
    }
  }

  private void learn(Class<?> options) {
    for (Method method : options.getMethods()) {
      if (method.getName().startsWith("set") && method.getParameterCount() == 1) {
        known.put(flagOf(method), method.getParameterTypes()[0]);
      }
    }
  }

  /** The flag of a getter or setter. */
  public static String flagOf(Method method) {
    return Introspector.decapitalize(method.getName().substring("get".length()))
        .replace(CHECKPOINT_PROPERTY, CHECKPOINT_FLAG);
  }

  /** A flag as Beam knows it. */
  private String argument(String flag, String value) {
    boolean isRenamed = flag.equals(CHECKPOINT_FLAG) && StreamOptions.class.isAssignableFrom(type);
    return "--" + (isRenamed ? CHECKPOINT_PROPERTY : flag) + "=" + value;
  }

  private void read(String argument, Iterator<String> rest) {
    if (!argument.startsWith("--")) {
      throw new UnusableInputException(
          argument
              + " is not a flag. Write --flag=value, and put quotes around a glob or a name with spaces.");
    }
    int equals = argument.indexOf('=');
    String flag = argument.substring(2, equals < 0 ? argument.length() : equals);
    Class<?> valueType = known.get(flag);
    if (valueType == null) {
      throw new UnusableInputException(
          "There is no flag --"
              + flag
              + "."
              + Spelling.hint(
                  "--" + flag, known.keySet().stream().map(name -> "--" + name).toList())
              + " --help lists them.");
    }
    boolean isSwitch = valueType == boolean.class || valueType == Boolean.class;
    String value =
        equals >= 0 ? argument.substring(equals + 1) : isSwitch ? "true" : next(flag, rest);
    if (SECRETS.contains(flag)
        || (flag.equals("awsCredentialsProvider") && value.contains("secretAccessKey"))) {
      throw new UnusableInputException(
          "--"
              + flag
              + " would put a secret in the job's options. Use the environment or a profile.");
    } else if (flag.equals("input") && InputOptions.class.isAssignableFrom(type)) {
      inputs.add(
          FlagValues.required(value, flag, "PATH")); // Beam would split a path at its commas.
    } else if (LISTS.contains(flag)) {
      values.merge(flag, List.of(value), (a, b) -> List.of(a.get(0) + "," + b.get(0)));
    } else {
      values.computeIfAbsent(flag, absent -> new ArrayList<>()).add(value);
    }
  }

  private static String next(String flag, Iterator<String> rest) {
    String value = rest.hasNext() ? rest.next() : "--";
    if (value.startsWith("--")) {
      throw new UnusableInputException("--" + flag + " needs a value. Write --" + flag + "=VALUE.");
    }
    return value;
  }

  /** A flag's last value, if it was given. */
  public Optional<String> get(String flag) {
    return Optional.ofNullable(values.get(flag)).map(Iterables::getLast);
  }

  /** Sets a flag, whatever was given. */
  public void set(String flag, String value) {
    values.put(flag, List.of(value));
  }

  /** Sets a flag that was left out. */
  public void setDefault(String flag, String value) {
    values.putIfAbsent(flag, List.of(value));
  }

  /** Whether any input or value is an S3 address. */
  public boolean namesS3() {
    return Stream.concat(inputs.stream(), values.values().stream().flatMap(List::stream))
        .anyMatch(Storage::isS3);
  }

  /** The options, which Beam checks. */
  public PipelineOptions toOptions() {
    List<String> arguments = new ArrayList<>();
    values.forEach((flag, given) -> given.forEach(value -> arguments.add(argument(flag, value))));
    if (values.keySet().stream()
        .anyMatch(flag -> flag.startsWith("s3") || flag.startsWith("SSE"))) {
      PipelineOptionsFactory.register(S3Options.class);
    }
    try {
      PipelineOptions options =
          PipelineOptionsFactory.fromArgs(arguments.toArray(String[]::new)).as(type);
      if (!inputs.isEmpty()) {
        options.as(InputOptions.class).setInput(inputs);
      }
      return options;
    } catch (IllegalArgumentException e) {
      throw new UnusableInputException(faultyFlag(e) + " --help lists the flags.", e);
    }
  }

  /** Beam's message names the value but not the flag, so each is tried alone. */
  private String faultyFlag(IllegalArgumentException fault) {
    for (Map.Entry<String, List<String>> flag : values.entrySet()) {
      String[] alone =
          flag.getValue().stream()
              .map(value -> argument(flag.getKey(), value))
              .toArray(String[]::new);
      try {
        PipelineOptionsFactory.fromArgs(alone).as(type);
      } catch (IllegalArgumentException e) {
        return alone.length > 1
            ? "--" + flag.getKey() + " is given more than once."
            : alone[0] + " is not a value that the flag takes.";
      }
    }
    return String.valueOf(fault.getMessage());
  }
}
