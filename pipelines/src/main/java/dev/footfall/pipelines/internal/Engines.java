package dev.footfall.pipelines.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Chooses the runner, and runs pipelines on it. */
public final class Engines {
  private static final Map<String, String> RUNNERS =
      Map.of("direct", "DirectRunner", "flink", "FlinkRunner", "spark", "SparkRunner");

  private Engines() {}

  /** The options of a command line, with the runner's defaults filled in. */
  public static PipelineOptions configure(CommandLine flags) throws IOException {
    Engine engine = packaged();
    String packaged = engine.name();
    String asked = flags.get("runner").orElse(packaged);
    String name =
        asked.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT).replaceFirst("runner$", "");
    if (!RUNNERS.containsKey(name)) {
      throw FlagValues.wrong(
          "runner", asked, "direct, flink or spark." + Spelling.hint(name, RUNNERS.keySet()));
    } else if (!name.equals(packaged)) {
      throw new UnusableInputException(
          "This jar holds the %s runner. For --runner=%s, use bin/footfall or that runner's jar."
              .formatted(packaged, asked));
    }
    flags.set("runner", RUNNERS.get(name));
    engine.setDefaults(flags);
    checkEndpoint(flags);
    if (flags.get("awsRegion").isEmpty()) {
      flags.set("awsRegion", region(flags.namesS3() && flags.get("endpoint").isEmpty()));
    }
    PipelineOptions options = flags.toOptions();
    S3Clients.configure(options);
    return options;
  }

  private static void checkEndpoint(CommandLine flags) {
    if (flags.get("endpoint").filter(url -> !url.matches("https?://[^@\\s]+")).isPresent()) {
      throw new UnusableInputException(
          "--endpoint must be an http:// or https:// address with no key in it. Keys come from the environment or a profile.");
    }
  }

  /**
   * With no region, Beam asks the instance metadata service for one, even for local files. A bucket
   * elsewhere is followed to its own.
   */
  private static String region(boolean isForAmazon) {
    try {
      return (isForAmazon
              ? new DefaultAwsRegionProviderChain()
              : new AwsRegionProviderChain(
                  new SystemSettingsRegionProvider(), new AwsProfileRegionProvider()))
          .getRegion()
          .id();
    } catch (SdkException noneIsSet) {
      return "us-east-1";
    }
  }

  /** The runner on the class path. */
  public static Engine packaged() {
    return ServiceLoader.load(Engine.class).findFirst().orElseGet(PlainEngine::new);
  }

  /** How the packaged runner reads a topic. */
  static StreamEngine streaming() {
    return packaged().streaming();
  }

  /** Runs a pipeline to its end. */
  public static void runToEnd(Pipeline pipeline) throws IOException {
    PipelineResult.State state = pipeline.run().waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new IOException("The pipeline ended as " + state);
    }
  }

  /** The direct runner as Beam sets it up, for a class path with no runner's module. */
  private static final class PlainEngine implements Engine {
    @Override
    public String name() {
      return "direct";
    }

    @Override
    public void setDefaults(CommandLine flags) {}
  }
}
