package dev.footfall.ingest.parquet.internal;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** A table's shape as Parquet spells it, worked out once for all of its files. */
public final class Layout {
  final Shape shape;
  final List<SchemaElement> elements = new ArrayList<>();
  final List<Leaf> leaves = new ArrayList<>();

  /** A column, and the widths of its levels. */
  record Leaf(List<String> path, Kind kind, int repetitionBits, int definitionBits) {}

  public Layout(Shape shape) {
    this.shape = shape;
    elements.add(new SchemaElement("xdm").setNum_children(shape.children().size()));
    shape.children().forEach(field -> add(field, field.name(), List.of(), 0, 0));
  }

  private void add(Shape field, String name, List<String> parent, int repeated, int defined) {
    List<String> path = below(parent, name);
    SchemaElement element =
        field.kind().element(name).setRepetition_type(FieldRepetitionType.OPTIONAL);
    elements.add(element);
    if (field.kind().isLeaf()) {
      addLeaf(path, field.kind(), repeated, defined + 1);
    } else if (field.kind() == Kind.GROUP) {
      element.setNum_children(field.children().size());
      field.children().forEach(child -> add(child, child.name(), path, repeated, defined + 1));
    } else {
      boolean isMap = field.kind() == Kind.MAP;
      String entry = isMap ? "key_value" : "list";
      element.setNum_children(1);
      elements.add(
          new SchemaElement(entry)
              .setRepetition_type(FieldRepetitionType.REPEATED)
              .setNum_children(isMap ? 2 : 1));
      if (isMap) {
        elements.add(Kind.STRING.element("key").setRepetition_type(FieldRepetitionType.REQUIRED));
        addLeaf(below(below(path, entry), "key"), Kind.STRING, repeated + 1, defined + 2);
      }
      add(
          field.children().get(0),
          isMap ? "value" : "element",
          below(path, entry),
          repeated + 1,
          defined + 2);
    }
  }

  private void addLeaf(List<String> path, Kind kind, int repeated, int defined) {
    leaves.add(
        new Leaf(
            path,
            kind,
            BytesUtils.getWidthFromMaxInt(repeated),
            BytesUtils.getWidthFromMaxInt(defined)));
  }

  private static List<String> below(List<String> path, String name) {
    return ImmutableList.<String>builder().addAll(path).add(name).build();
  }
}
