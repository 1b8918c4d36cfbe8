package dev.footfall.runners.direct.internal;

import dev.footfall.options.internal.FlagValues;
import dev.footfall.pipelines.internal.Command;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.testing.SampleFeed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import org.apache.beam.sdk.options.PipelineOptions;

/** Writes sample traffic. It lives here so that only this jar carries the generator. */
public final class Generate implements Command {
  private static final int MOST_DAYS = 36_500;

  private enum Kind {
    ADOBE,
    CSV,
    JSONL
  }

  @Override
  public String name() {
    return "generate";
  }

  @Override
  public String summary() {
    return "Writes made-up traffic of any size, as Adobe deliveries or tables.";
  }

  @Override
  public String example() {
    return "--output=feeds/ --hits=1000000 --days=7 --wide";
  }

  @Override
  public Class<? extends PipelineOptions> options() {
    return GenerateOptions.class;
  }

  @Override
  public void run(PipelineOptions all, Console console) throws IOException {
    GenerateOptions options = all.as(GenerateOptions.class);
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    String format = FlagValues.label(FlagValues.choice("format", options.getFormat(), Kind.class));
    if (output.contains("://") || Files.isRegularFile(Path.of(output))) {
      throw FlagValues.wrong("output", output, "a local folder.");
    } else if (options.getHits() < 1) {
      throw FlagValues.wrong("hits", options.getHits(), "above 0.");
    } else if (options.getDays() < 1 || options.getDays() > MOST_DAYS) {
      throw FlagValues.wrong("days", options.getDays(), "from 1 to " + MOST_DAYS + ".");
    }
    List<Path> files =
        SampleFeed.write(
            Path.of(output),
            format,
            options.getHits(),
            options.getDays(),
            firstDay(options),
            options.getSeed(),
            options.getWide());
    console.print(
        String.format(
            Locale.ROOT,
            "Wrote %,d rows in %,d files to %s",
            options.getHits(),
            files.size(),
            output));
  }

  private static LocalDate firstDay(GenerateOptions options) {
    try {
      return LocalDate.parse(options.getFirstDay());
    } catch (DateTimeParseException e) {
      throw FlagValues.wrong("firstDay", options.getFirstDay(), "a day such as 2026-03-01.");
    }
  }
}
