package dev.footfall.pipelines.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.options.internal.FlagValues;
import dev.footfall.source.UnusableInputException;
import dev.footfall.source.internal.Spelling;
import dev.footfall.storage.internal.S3Clients;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.options.PipelineOptions;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;

/** Chooses the runner, and runs pipelines on it. */
public final class Engines {
  private static final Map<String, String> RUNNERS =
      Map.of("direct", "DirectRunner", "flink", "FlinkRunner", "spark", "SparkRunner");

  private Engines() {}

  /** The options of a command line, with the runner's defaults filled in. */
  public static PipelineOptions configure(CommandLine flags) throws IOException {
    Optional<Engine> engine = ServiceLoader.load(Engine.class).findFirst();
    String packaged = engine.map(Engine::name).orElse("direct");
    String asked = flags.get("runner").orElse(packaged);
    String name =
        asked.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT).replaceFirst("runner$", "");
    if (!RUNNERS.containsKey(name)) {
      throw FlagValues.wrong(
          "runner", asked, "direct, flink or spark." + Spelling.hint(name, RUNNERS.keySet()));
    } else if (!name.equals(packaged)) {
      throw new UnusableInputException(
          "This jar holds the %s runner. For --runner=%s, use bin/footfall or footfall-%s.jar."
              .formatted(packaged, asked, name));
    }
    flags.set("runner", RUNNERS.get(name));
    if (engine.isPresent()) {
      engine.get().setDefaults(flags);
    }
    checkEndpoint(flags);
    if (!flags.namesS3() || flags.get("endpoint").isPresent()) {
      flags.setDefault("awsRegion", localRegion());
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

  /** With no region, Beam asks the instance metadata service for one, even for local files. */
  private static String localRegion() {
    try {
      return new AwsRegionProviderChain(
              new SystemSettingsRegionProvider(), new AwsProfileRegionProvider())
          .getRegion()
          .id();
    } catch (SdkException noneIsSet) {
      return "us-east-1";
    }
  }

  /** Whether ending the JVM is Footfall's to do. Runners leave threads that would keep it up. */
  public static boolean ownsTheJvm() {
    return ServiceLoader.load(Engine.class).findFirst().map(Engine::ownsTheJvm).orElse(true);
  }

  /** How the packaged runner reads a topic. */
  static StreamEngine streaming() {
    return ServiceLoader.load(Engine.class)
        .findFirst()
        .map(Engine::streaming)
        .orElse(new StreamEngine() {});
  }

  /** Runs a pipeline to its end. */
  public static void runToEnd(Pipeline pipeline) throws IOException {
    PipelineResult.State state = pipeline.run().waitUntilFinish();
    if (state != PipelineResult.State.DONE) {
      throw new IOException("The pipeline ended as " + state);
    }
  }
}
