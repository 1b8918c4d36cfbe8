package dev.footfall.pipelines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.footfall.pipelines.internal.Analyze;
import dev.footfall.pipelines.internal.ChannelPaths;
import dev.footfall.pipelines.internal.Command;
import dev.footfall.pipelines.internal.Compact;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.pipelines.internal.Crawl;
import dev.footfall.pipelines.internal.Engines;
import dev.footfall.pipelines.internal.Enrich;
import dev.footfall.pipelines.internal.Expire;
import dev.footfall.pipelines.internal.Extract;
import dev.footfall.pipelines.internal.Failure;
import dev.footfall.pipelines.internal.Forget;
import dev.footfall.pipelines.internal.Help;
import dev.footfall.pipelines.internal.Ingest;
import dev.footfall.pipelines.internal.QuestionCommand;
import dev.footfall.pipelines.internal.Recommend;
import dev.footfall.pipelines.internal.RunnerLog;
import dev.footfall.pipelines.internal.Status;
import dev.footfall.pipelines.internal.Visitors;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import java.io.IOException;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The command line: {@code footfall COMMAND [--flag=value ...]}. */
public final class Footfall {
  private Footfall() {}

  /**
   * Runs a command, and ends the JVM with its status. In a cluster's own process it returns, or
   * throws if the command failed.
   */
  public static void main(String[] arguments) {
    RunnerLog log = RunnerLog.start();
    // Results are data, which must not lose letters to the ASCII locale of cron or a container.
    PrintStream out = new PrintStream(System.out, true, UTF_8);
    Failure failure = attempt(List.of(arguments), new Console(out, System.err), log::record);
    log.finish(failure != null && !failure.isUsers());
    Engines.packaged().exit(failure);
  }

  /**
   * Runs a command in this JVM.
   *
   * @param out gets results and the summary
   * @param err gets progress, warnings and the reason for a failure
   * @return 0 if done; 1 if it failed; 2 for wrong flags or unusable input
   */
  public static int run(List<String> arguments, PrintStream out, PrintStream err) {
    return Failure.statusOf(
        attempt(arguments, new Console(out, err), thrown -> thrown.printStackTrace(err)));
  }

  private static @Nullable Failure attempt(
      List<String> arguments, Console console, Consumer<Throwable> log) {
    try {
      dispatch(arguments, console);
      return null;
    } catch (IOException | RuntimeException | OutOfMemoryError | LinkageError thrown) {
      Failure failure = Failure.of(thrown);
      console.error(failure.message());
      if (failure.needsTrace()) {
        log.accept(thrown);
      }
      return failure;
    }
  }

  private static void dispatch(List<String> arguments, Console console) throws IOException {
    List<Command<?>> commands =
        new ArrayList<>(
            List.of(
                new Analyze(),
                new QuestionCommand.OfFunnel(),
                new QuestionCommand.OfRetention(),
                new Visitors(),
                new Extract(),
                new Forget(),
                new Compact(),
                new Expire(),
                new Status(),
                new ChannelPaths(),
                new Enrich(),
                new Ingest(),
                new Crawl(),
                new Recommend()));
    ServiceLoader.load(Command.class).forEach(commands::add);
    if (arguments.isEmpty()) {
      throw new UnusableInputException("Name a command.\n\n" + Help.overview(commands));
    } else if (Help.isAskedBy(arguments.get(0)) || arguments.get(0).equals("help")) {
      console.print(Help.overview(commands));
      return;
    } else if (arguments.get(0).equals("--version")) {
      console.print(Help.version());
      return;
    }
    Command<?> command = find(arguments.get(0), commands);
    List<String> flags = arguments.subList(1, arguments.size());
    if (flags.stream().anyMatch(Help::isAskedBy)) {
      console.print(Help.of(command));
    } else {
      command.run(flags, console);
    }
  }

  private static Command<?> find(String name, List<Command<?>> commands) {
    List<String> names = commands.stream().map(Command::name).toList();
    if (!names.contains(name)) {
      throw new UnusableInputException(
          "There is no command "
              + name
              + "."
              + Spelling.hint(name, names)
              + " The commands are "
              + String.join(", ", names)
              + ".");
    }
    return commands.get(names.indexOf(name));
  }
}
