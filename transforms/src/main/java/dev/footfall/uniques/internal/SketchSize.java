package dev.footfall.uniques.internal;

/** How much is kept of a set of visitors beside its CPC sketch. Names are stored. */
public enum SketchSize {
  /** A Theta sketch only while it is exact. */
  STANDARD(1 << 12),
  /** Always a Theta sketch, of up to 1 MB, which small overlaps need. */
  LARGE(1 << 17);

  private final int entries;

  SketchSize(int entries) {
    this.entries = entries;
  }

  /** The most hashes in the Theta sketch. */
  public int entries() {
    return entries;
  }
}
