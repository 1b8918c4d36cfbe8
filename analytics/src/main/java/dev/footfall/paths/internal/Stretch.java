package dev.footfall.paths.internal;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * A path that is a part of a trail's touches, and no copy of them. A later stretch of the same
 * touches starts and ends no earlier.
 */
final class Stretch extends AbstractList<String> implements RandomAccess {
  /** It only ever grows. */
  final List<String> touches;

  final int from;
  final int to;

  /** From a position to the end of the touches as they are now. */
  Stretch(List<String> touches, int from) {
    this.touches = touches;
    this.from = from;
    this.to = touches.size();
  }

  @Override
  public String get(int index) {
    return touches.get(from + Objects.checkIndex(index, size()));
  }

  @Override
  public int size() {
    return to - from;
  }
}
