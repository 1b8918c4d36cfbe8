package dev.footfall.options.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a flag of {@code analyze} whose value an output folder keeps for later runs. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Kept {
  /** How its value is checked and spelled. */
  FlagForm value() default FlagForm.TEXT;

  /** In that spelling; empty if the flag is usually absent. */
  String byDefault() default "";

  /** False if it may change from run to run without changing a row that is already final. */
  boolean changesResults() default true;

  /** True if only rules and tables go by it, so that a rebuild for it needs no input file. */
  boolean isOfRules() default false;
}
