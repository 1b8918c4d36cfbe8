package dev.footfall.pipelines.internal;

import dev.footfall.options.PublishOptions;
import dev.footfall.options.ReportOptions;
import dev.footfall.options.ServeOptions;
import dev.footfall.options.UniquesOptions;
import dev.footfall.source.UnusableInputException;
import java.io.IOException;
import java.util.ServiceLoader;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * A command whose work is in the serving module. Every jar lists it and shows its flags, without
 * holding a web server or HBase's client.
 *
 * @param <O> its flags
 */
public abstract class ServingCommand<O extends PipelineOptions> extends Command<O> {

  /** The work of a command, which the serving module provides as a service. */
  public interface Work {
    /** That of its command. */
    String name();

    /** See {@link Command#run}. */
    void run(PipelineOptions options, Console console) throws IOException;
  }

  private ServingCommand(String name, Class<O> options, String summary, String example) {
    super(name, options, summary, example);
  }

  @Override
  boolean usesRunner() {
    return false;
  }

  @Override
  protected void run(O flags, Console console) throws IOException {
    for (Work work : ServiceLoader.load(Work.class)) {
      if (work.name().equals(name())) {
        work.run(flags, console);
        return;
      }
    }
    throw new UnusableInputException(
        name()
            + " is in footfall-serving.jar. Use bin/footfall, or add that jar to the class path.");
  }

  /** {@code uniques}. */
  public static final class Uniques extends ServingCommand<UniquesOptions> {
    public Uniques() {
      super(
          "uniques",
          UniquesOptions.class,
          "Counts the visitors in unions, intersections and differences of segments, with a 95% interval.",
          "--input=tables/ --query='site[2026-03-01..2026-03-03] & impression(\"spring\")'");
    }
  }

  /** {@code serve}. */
  public static final class Serve extends ServingCommand<ServeOptions> {
    public Serve() {
      super(
          "serve",
          ServeOptions.class,
          "Answers for uniques, products, recommendations and ads over Thrift and HTTP, from files or HBase.",
          "--input=tables/ --thriftPort=9090 --httpPort=8080");
    }
  }

  /** {@code report}. */
  public static final class Report extends ServingCommand<ReportOptions> {
    public Report() {
      super(
          "report",
          ReportOptions.class,
          "Writes one HTML page of trends, attribution, paths, campaigns, audiences and data quality.",
          "--input=tables/ --output=report.html");
    }
  }

  /** {@code publish}. */
  public static final class Publish extends ServingCommand<PublishOptions> {
    public Publish() {
      super(
          "publish",
          PublishOptions.class,
          "Loads sketches, products and visitors' live ad triggers into HBase, for serve --store.",
          "--input=tables/ --store=hbase://zookeeper:2181/footfall");
    }

    @Override
    boolean usesRunner() {
      return true;
    }
  }
}
