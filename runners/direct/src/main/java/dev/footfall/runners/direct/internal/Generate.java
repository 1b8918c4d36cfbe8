package dev.footfall.runners.direct.internal;

import dev.footfall.kafka.internal.Brokers;
import dev.footfall.kafka.internal.KafkaAddress;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.pipelines.internal.Command;
import dev.footfall.pipelines.internal.Console;
import dev.footfall.testing.AdobeFeed;
import dev.footfall.testing.TableFile;
import dev.footfall.testing.Traffic;
import dev.footfall.testing.internal.SampleFeed;
import dev.footfall.testing.internal.server.TopicWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.common.KafkaException;

/** Writes sample traffic. It lives here so that only this jar carries the generator. */
public final class Generate extends Command<GenerateOptions> {
  private static final int MOST_DAYS = 36_500;

  private enum Kind {
    ADOBE,
    CSV,
    JSONL
  }

  public Generate() {
    super(
        "generate",
        GenerateOptions.class,
        "Writes made-up traffic of any size, as Adobe deliveries, tables or a Kafka topic.",
        "--output=feeds/ --hits=1000000 --days=7 --wide");
  }

  @Override
  protected void run(GenerateOptions options, Console console) throws IOException {
    String output = FlagValues.required(options.getOutput(), "output", "FOLDER");
    String format = FlagValues.label(FlagValues.choice("format", options.getFormat(), Kind.class));
    boolean isTopic = KafkaAddress.isMeant(output);
    if (!isTopic && (output.contains("://") || Files.isRegularFile(Path.of(output)))) {
      throw FlagValues.wrong("output", output, "a local folder or a kafka:// topic.");
    } else if (options.getHits() < 1) {
      throw FlagValues.wrong("hits", options.getHits(), "above 0.");
    }
    FlagValues.checkCount("days", options.getDays(), MOST_DAYS);
    LocalDate firstDay = FlagValues.day("firstDay", options.getFirstDay());
    if (isTopic) {
      publish(KafkaAddress.parse("output", output), format, firstDay, options);
      console.print(
          String.format(Locale.ROOT, "Published %,d rows to %s", options.getHits(), output));
      return;
    }
    List<Path> files =
        SampleFeed.write(
            Path.of(output),
            format,
            options.getHits(),
            options.getDays(),
            firstDay,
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

  private static void publish(
      KafkaAddress topic, String format, LocalDate firstDay, GenerateOptions options)
      throws IOException {
    if (options.getPartitions() < 1) {
      throw FlagValues.wrong("partitions", options.getPartitions(), "above 0.");
    }
    Traffic traffic =
        SampleFeed.traffic(
            format, options.getHits(), options.getDays(), firstDay, options.getSeed());
    AdobeFeed feed = options.getWide() ? AdobeFeed.create().wide() : AdobeFeed.create();
    TableFile table = format.equals("csv") ? TableFile.csv() : TableFile.jsonLines();
    if (!format.equals("jsonl")) {
      Path header =
          Path.of(
              FlagValues.required(
                  options.getHeader(), "header", "FILE, to write the column names to"));
      if (format.equals("csv")) {
        table.write(header, List.of());
      } else {
        feed.writeHeader(header);
      }
    }
    Brokers brokers = new Brokers(topic.servers(), options.getKafkaConfig(), null);
    try (TopicWriter writer =
        TopicWriter.open(brokers.settings(), topic.topic(), options.getPartitions())) {
      writer.send(traffic, format.equals("adobe") ? feed::line : table::line);
    } catch (KafkaException e) {
      throw brokers.explain(e);
    }
  }
}
