package dev.footfall.pipelines.internal;

import dev.footfall.options.InputOptions;
import dev.footfall.options.internal.CommandLine;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.commons.io.function.IOSupplier;

/**
 * A command. One that lives outside this module is found as a service.
 *
 * @param <O> its flags
 */
public abstract class Command<O extends PipelineOptions> {
  private final String name;
  private final Class<O> options;
  private final String summary;
  private final String example;

  /**
   * Describes the command for {@code --help}.
   *
   * @param name what users type
   * @param summary what it does, in a line
   * @param example flags that show a usual use
   */
  protected Command(String name, Class<O> options, String summary, String example) {
    this.name = name;
    this.options = options;
    this.summary = summary;
    this.example = example;
  }

  public final String name() {
    return name;
  }

  final Class<O> options() {
    return options;
  }

  final String summary() {
    return summary;
  }

  final String example() {
    return example;
  }

  /** Whether it is a Beam job, so that its help offers {@code --runner}. */
  boolean usesRunner() {
    return InputOptions.class.isAssignableFrom(options);
  }

  /** Reads the flags, and does the work. */
  public final void run(List<String> flags, Console console) throws IOException {
    IOSupplier<O> configure = () -> Engines.configure(new CommandLine(options, flags)).as(options);
    Shortages.checkTemporaryFolder();
    O configured = configure.get();
    run(configured, console);
    followUp(configured, configure, console);
  }

  /**
   * Does what the work has left for a further job.
   *
   * @param fresh reads the flags again, as a stream changes the runner's options that it uses
   */
  void followUp(O used, IOSupplier<O> fresh, Console console) throws IOException {}

  /** Does the work; {@link UnusableInputException} if the flags or the input are at fault. */
  protected abstract void run(O options, Console console) throws IOException;
}
