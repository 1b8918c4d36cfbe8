package dev.footfall.snowplow.internal.enrichment;

import dev.footfall.snowplow.internal.bad.Refusal;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;

/** Runs JavaScript with no way to reach Java, and within limits of time, memory and depth. */
final class Sandbox extends ContextFactory {
  private static final Sandbox INSTANCE = new Sandbox();
  private static final int STEPS_BETWEEN_CHECKS = 500;
  private static final int DEEPEST_CALL = 1_000;
  private static final long MOST_ALLOCATED = 256 << 20;
  private static final com.sun.management.ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(com.sun.management.ThreadMXBean.class);

  private Sandbox() {}

  /** Work that uses a context. */
  interface Work<T> {
    T run(Context context) throws Refusal;
  }

  /** A limit was passed. It is an Error, so that the script cannot catch it. */
  static final class Stopped extends Error {
    private static final long serialVersionUID = 1;

    Stopped(String why) {
      super(why, null, false, false);
    }
  }

  /** In CPU time, so that a busy machine makes no bad rows. */
  private record Budget(long nanos, long startCpu, long startBytes) {}

  static <T> T run(long limitNanos, Work<T> work) throws Refusal {
    try (Context context = INSTANCE.enterContext()) {
      context.putThreadLocal(
          Budget.class,
          new Budget(limitNanos, cpuNanos(), THREADS.getCurrentThreadAllocatedBytes()));
      return work.run(context);
    } catch (OutOfMemoryError | StackOverflowError | NegativeArraySizeException e) {
      // One call of a built-in function asked for more than there is; what it held is free again.
      throw new Stopped("ran out of memory or stack");
    }
  }

  static long cpuNanos() {
    return THREADS.getCurrentThreadCpuTime();
  }

  @Override
  protected Context makeContext() {
    Context context = super.makeContext();
    context.setLanguageVersion(Context.VERSION_ES6);
    context.setInterpretedMode(true);
    context.setMaximumInterpreterStackDepth(DEEPEST_CALL);
    context.setInstructionObserverThreshold(STEPS_BETWEEN_CHECKS);
    context.setClassShutter(name -> false);
    return context;
  }

  @Override
  protected boolean hasFeature(Context context, int feature) {
    // XML can name files and addresses.
    return feature != Context.FEATURE_E4X && super.hasFeature(context, feature);
  }

  @Override
  protected void observeInstructionCount(Context context, int count) {
    Budget budget = (Budget) context.getThreadLocal(Budget.class);
    if (cpuNanos() - budget.startCpu() > budget.nanos()) {
      throw new Stopped(
          "ran past its time limit of " + Duration.ofNanos(budget.nanos()).toMillis() + " ms");
    } else if (THREADS.getCurrentThreadAllocatedBytes() - budget.startBytes() > MOST_ALLOCATED) {
      throw new Stopped("used more than 256 MiB of memory");
    }
  }
}
