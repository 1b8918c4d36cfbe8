package dev.footfall.runners.flink.internal;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Pipeline;
import org.apache.flink.api.java.ExecutionEnvironment;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.deployment.StandaloneClusterDescriptor;
import org.apache.flink.client.deployment.StandaloneClusterId;
import org.apache.flink.client.deployment.application.executors.EmbeddedExecutorServiceLoader;
import org.apache.flink.client.deployment.application.executors.WebSubmissionExecutorServiceLoader;
import org.apache.flink.client.program.ClusterClientProvider;
import org.apache.flink.client.program.ContextEnvironment;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.PipelineOptionsInternal;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.core.execution.PipelineExecutor;
import org.apache.flink.core.execution.PipelineExecutorFactory;
import org.apache.flink.core.execution.PipelineExecutorServiceLoader;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * The Flink process that has called Footfall's {@code main}. Beam passes no settings on to such a
 * caller, so this takes the place of its context, and submits the jobs through it.
 */
@SuppressWarnings("deprecation") // Only the older API gives the context's parts.
final class FlinkHost implements PipelineExecutorServiceLoader {
  enum Kind {
    /** {@code flink run}. */
    CLIENT,
    /** The master of an application cluster. */
    APPLICATION,
    /** The master of a session cluster, asked to run an uploaded jar. */
    REST
  }

  private final PipelineExecutorServiceLoader executors;
  private final Configuration settings;
  private final ClassLoader classes;
  private final Kind kind;
  private final boolean askedToDetach;
  private final @Nullable JobClient recovered;
  private boolean hasSubmitted;

  private FlinkHost(ExecutionEnvironment context) {
    executors = context.getExecutorServiceLoader();
    settings = new Configuration(context.getConfiguration());
    classes = context.getUserCodeClassLoader();
    kind =
        executors instanceof WebSubmissionExecutorServiceLoader
            ? Kind.REST
            : executors instanceof EmbeddedExecutorServiceLoader ? Kind.APPLICATION : Kind.CLIENT;
    askedToDetach = !settings.get(DeploymentOptions.ATTACHED);
    recovered = findRecovered();
    // A batch is committed after its job, so it is always awaited. A stream detaches through Beam.
    settings.set(DeploymentOptions.ATTACHED, true);
  }

  /** None if the JVM was started for Footfall. */
  static Optional<FlinkHost> find() {
    if (StreamExecutionEnvironment.areExplicitEnvironmentsAllowed()) {
      return Optional.empty();
    }
    ExecutionEnvironment context = ExecutionEnvironment.getExecutionEnvironment();
    if (context.getExecutorServiceLoader() instanceof FlinkHost installed) {
      return Optional.of(installed);
    }
    FlinkHost host = new FlinkHost(context);
    boolean quiet = host.kind != Kind.CLIENT;
    ContextEnvironment.setAsContext(
        host, host.settings, host.classes, /* enforceSingleJobExecution= */ false, quiet);
    StreamContextEnvironment.setAsContext(
        host, host.settings, host.classes, /* enforceSingleJobExecution= */ false, quiet);
    return Optional.of(host);
  }

  Kind kind() {
    return kind;
  }

  /** Those of the next job, which may be changed. */
  Configuration settings() {
    return settings;
  }

  /** Whether a stream is left to the cluster. An application stays for one that will end. */
  boolean detaches(boolean hasEnd) {
    return kind == Kind.APPLICATION ? !hasEnd : askedToDetach;
  }

  /** Whether a new master has taken over the job that an earlier one submitted. */
  boolean hasRecoveredJob() {
    return recovered != null;
  }

  /** Flink has no way to ask. But given any pipeline, it hands back the job that it recovered. */
  private @Nullable JobClient findRecovered() {
    if (kind != Kind.APPLICATION
        || !settings.contains(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID)) {
      return null;
    }
    try {
      return executors
          .getExecutorFactory(settings)
          .getExecutor(settings)
          .execute(new Pipeline() {}, settings, classes)
          .join();
    } catch (Exception noneSoItTriedToTranslateThePipeline) {
      return null;
    }
  }

  /** A master counts a program that submits no job as failed, even if there was nothing to do. */
  void submitAJobIfNone() {
    if (!hasSubmitted && recovered == null) {
      StreamExecutionEnvironment empty = StreamExecutionEnvironment.getExecutionEnvironment();
      empty.setParallelism(1).fromSequence(1, 1).sinkTo(new DiscardingSink<>());
      try {
        empty.executeAsync("footfall: nothing to do");
      } catch (Exception e) {
        throw new FlinkRuntimeException(e);
      }
    }
  }

  private CompletableFuture<JobClient> submit(
      PipelineExecutor executor, Pipeline pipeline, Configuration ofJob) throws Exception {
    if (recovered != null) {
      // Its command is gone, so nothing will commit its work. Cancelling would end the application.
      recovered.getJobExecutionResult().exceptionally(failure -> null).join();
    }
    if (hasSubmitted || recovered != null) {
      // Under the same id, Flink would pass the earlier job off as this one.
      ofJob.removeConfig(PipelineOptionsInternal.PIPELINE_FIXED_JOB_ID);
    }
    hasSubmitted = true;
    CompletableFuture<JobClient> job = executor.execute(pipeline, ofJob, classes);
    if (kind != Kind.REST) {
      return job;
    }
    // The REST API's own handle cannot wait for a job, so the master is asked as a client would.
    ClusterClientProvider<StandaloneClusterId> master =
        new StandaloneClusterDescriptor(ofJob).retrieve(StandaloneClusterId.getInstance());
    return job.thenApply(
        submitted -> new ClusterClientJobClientAdapter<>(master, submitted.getJobID(), classes));
  }

  @Override
  public PipelineExecutorFactory getExecutorFactory(Configuration configuration) throws Exception {
    PipelineExecutorFactory own = executors.getExecutorFactory(configuration);
    return new PipelineExecutorFactory() {
      @Override
      public String getName() {
        return own.getName();
      }

      @Override
      public boolean isCompatibleWith(Configuration other) {
        return own.isCompatibleWith(other);
      }

      @Override
      public PipelineExecutor getExecutor(Configuration chosen) {
        return (pipeline, ofJob, loader) -> submit(own.getExecutor(chosen), pipeline, ofJob);
      }
    };
  }

  @Override
  public Stream<String> getExecutorNames() {
    return executors.getExecutorNames();
  }
}
