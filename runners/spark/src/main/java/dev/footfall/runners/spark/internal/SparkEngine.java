package dev.footfall.runners.spark.internal;

import dev.footfall.options.internal.CommandLine;
import dev.footfall.pipelines.internal.Engine;
import dev.footfall.pipelines.internal.Failure;
import dev.footfall.pipelines.internal.StreamEngine;
import java.util.Properties;
import org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator;
import org.apache.beam.runners.spark.translation.SparkContextFactory;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Spark: embedded and on loopback, unless a flag or {@code spark-submit} names a master. */
public final class SparkEngine implements Engine {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public void setDefaults(CommandLine flags) {
    flags.setDefault("sparkMaster", System.getProperty("spark.master", "local[*]"));
    // Otherwise Spark holds a whole bucket in memory.
    flags.setDefault("preferGroupByKeyToHandleHugeValues", "true");
    flags.setDefault("enableSparkMetricSinks", "false");
    // A step with several outputs is cached. What did not fit in memory would be read again.
    flags.setDefault("storageLevel", "DISK_ONLY");
    if (flags.get("sparkMaster").orElseThrow().startsWith("local")) {
      Properties spark = System.getProperties();
      spark.putIfAbsent("spark.ui.enabled", "false");
      spark.putIfAbsent("spark.driver.host", "127.0.0.1");
      spark.putIfAbsent("spark.driver.bindAddress", "127.0.0.1");
      // Blocks are compressed already, and the bucket's own sort needs the heap more.
      spark.putIfAbsent("spark.shuffle.compress", "false");
      spark.putIfAbsent("spark.memory.fraction", "0.25");
    } else if (isInYarn()) {
      SparkContextFactory.setProvidedSparkContext(JavaSparkContext.fromSparkContext(yarnContext()));
      flags.set("usesProvidedSparkContext", "true");
    }
  }

  @Override
  public void exit(@Nullable Failure failure) {
    if (!isInYarn()) {
      Engine.super.exit(failure);
    } else if (failure != null) {
      throw failure.toException();
    }
  }

  /** Whether the JVM is YARN's application master, which counts any exit as a failure. */
  private static boolean isInYarn() {
    return "yarn".equals(System.getProperty("spark.master"))
        && "cluster".equals(System.getProperty("spark.submit.deployMode"));
  }

  /** The application master needs one context, early, whether a command runs no job or several. */
  private static SparkContext yarnContext() {
    return SparkContext.getOrCreate(
        new SparkConf().set("spark.kryo.registrator", SparkRunnerKryoRegistrator.class.getName()));
  }

  @Override
  public StreamEngine streaming() {
    return new StreamEngine() {
      @Override
      public boolean streams() {
        return false;
      }
    };
  }
}
