package dev.footfall.options;

import dev.footfall.options.internal.FlagGroup;
import org.apache.beam.sdk.options.Default;
import org.apache.beam.sdk.options.Description;
import org.jspecify.annotations.Nullable;

/** The flags of {@code publish}. */
@FlagGroup(title = FlagGroup.USUAL, flags = "input store")
public interface PublishOptions extends StoreOptions {
  @Description(
      "How long HBase keeps what is loaded. A later publish loads again what has used half of its time. Default: 400d.")
  @Default.String("400d")
  String getTtl();

  void setTtl(String value);

  @Description(
      "Where the region servers find footfall-coprocessor.jar, such as hdfs:///lib/footfall-coprocessor.jar; or none, to take it off the table. Default: no change.")
  @Nullable String getCoprocessor();

  void setCoprocessor(String value);

  @Description("Load everything again, and not only what has changed since the last publish.")
  boolean getReload();

  void setReload(boolean value);
}
