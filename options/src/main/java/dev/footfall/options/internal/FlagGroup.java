package dev.footfall.options.internal;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Some flags of one subject, which {@code --help} lists together and in this order. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(FlagGroup.All.class)
public @interface FlagGroup {
  /** The title of a command's first group: the few flags that most uses need. */
  String USUAL = "Most needed";

  String title();

  /** With spaces between. */
  String flags();

  /** The groups of one interface. */
  @Retention(RetentionPolicy.RUNTIME)
  @Target(ElementType.TYPE)
  @interface All {
    FlagGroup[] value();
  }
}
