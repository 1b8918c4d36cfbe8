package dev.footfall.ingest.schema.internal;

import dev.footfall.codec.Encoder;
import dev.footfall.codec.internal.Hashes;
import dev.footfall.ingest.parquet.internal.Kind;
import dev.footfall.ingest.parquet.internal.Shape;
import dev.footfall.xdm.internal.XdmNames;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A declared field, or the record itself: its type, its limits and the fields below it. Safe for
 * threads.
 */
public final class Field {
  private static final int MOST_SPELLINGS = 4;

  private final String name;
  private final String path;
  private final Kind kind;
  private final int id;
  private final int index;
  private final double least;
  private final double greatest;
  private final List<Field> children;

  /** For each name that a message may use, the steps to its field. */
  private final Map<String, Field[]> byName;

  private final List<Field[]> required;

  private final Shape shape;
  private final String digest;
  private final int size;

  Field(String name, Kind kind, int id, int index, Draft draft, List<Field> children) {
    // The parser interns names too, so finding a field compares no text.
    this.name = name.intern();
    this.path = draft.path;
    this.kind = kind;
    this.id = id;
    this.index = index;
    this.least = draft.least;
    this.greatest = draft.greatest;
    this.children = List.copyOf(children);
    this.shape = new Shape(name, kind, children.stream().map(Field::shape).toList());
    this.size = 1 + children.stream().mapToInt(Field::size).sum();
    Encoder parts = new Encoder();
    parts.writeString(name);
    parts.writeString(kind.name());
    children.forEach(child -> parts.writeString(child.digest));
    this.digest = Hashes.id(parts);
    this.byName = kind == Kind.GROUP ? new ConcurrentHashMap<>() : Map.of();
    if (kind == Kind.GROUP) {
      children.forEach(child -> byName.put(child.name, new Field[] {child}));
    }
    this.required = draft.required.stream().map(this::walk).filter(Objects::nonNull).toList();
  }

  /**
   * The steps from this group to the field that a plain or prefixed name means; null if there is
   * none.
   */
  public Field @Nullable [] find(String spelling) {
    Field[] steps = byName.get(spelling);
    if (steps == null) {
      steps = walk(XdmNames.plainPath(spelling));
      if (steps != null
          && byName.size() < MOST_SPELLINGS * children.size() + MOST_SPELLINGS * MOST_SPELLINGS) {
        byName.put(spelling, steps);
      }
    }
    return steps;
  }

  private Field @Nullable [] walk(List<String> plain) {
    Field[] steps = new Field[plain.size()];
    Field field = this;
    for (int i = 0; i < steps.length; i++) {
      Field[] next = field.byName.get(plain.get(i));
      if (next == null || !next[0].name.equals(plain.get(i))) {
        return null;
      }
      field = next[0];
      steps[i] = field;
    }
    return steps;
  }

  /** Its plain name. */
  public String name() {
    return name;
  }

  /** Its plain path, such as {@code productListItems[].SKU}. The record's is empty. */
  public String path() {
    return path;
  }

  public Kind kind() {
    return kind;
  }

  /** No other field of its schema has it, and none below it has a greater. */
  public int id() {
    return id;
  }

  /** Its place within its group. */
  public int index() {
    return index;
  }

  /** Whether a number is within the schema's bounds. */
  public boolean allows(double value) {
    return value >= least && value <= greatest;
  }

  /** A list's element, or a map's value. */
  public Field element() {
    return children.get(0);
  }

  public List<Field> children() {
    return children;
  }

  /** The steps to each field that this group must have. */
  public List<Field[]> required() {
    return required;
  }

  Shape shape() {
    return shape;
  }

  /** Stands for its {@link #shape}. */
  String digest() {
    return digest;
  }

  /** How many fields it is, with those below it. */
  int size() {
    return size;
  }

  /** Refuses a change of type, after which old and new files could not be read together. */
  void checkFollows(Field earlier, String version) {
    boolean widens = earlier.kind.bits() > 0 && (kind.bits() > 0 || kind == Kind.DOUBLE);
    if (kind != earlier.kind && !widens) {
      throw new BadSchemaException(
          "it makes %s a %s, and %s a %s. Their files could not be read together, so give the field a new name"
              .formatted(path, kind.label(), version, earlier.kind.label()));
    }
    for (Field child : children) {
      Field[] before =
          kind == Kind.GROUP ? earlier.walk(List.of(child.name)) : new Field[] {earlier.element()};
      if (before != null) {
        child.checkFollows(before[0], version);
      }
    }
  }
}
