package dev.footfall.engine;

import dev.footfall.fold.FoldKey;
import dev.footfall.fold.Rule;
import java.util.List;

/**
 * One run of {@code analyze} on an output folder: its input, files or a topic, and the state that
 * it goes on from. The command makes it from its flags, and commits it once the pipeline is done.
 */
public interface Run {
  /** The rules of a stage: Footfall's own, as the flags set them, and then each extension's. */
  List<Rule> rules(FoldKey stage);
}
