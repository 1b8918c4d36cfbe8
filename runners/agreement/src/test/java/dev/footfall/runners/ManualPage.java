package dev.footfall.runners;

import dev.footfall.testing.internal.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** What the README, or a page of the manual, shows. */
final class ManualPage extends AbstractVisitor {
  final Path file;
  final String text;
  final List<FencedCodeBlock> blocks = new ArrayList<>();
  final List<String> links = new ArrayList<>();
  final List<String> anchors = new ArrayList<>();

  ManualPage(Path file) throws IOException {
    this.file = file;
    this.text = Files.readString(file);
    Parser.builder().build().parse(text).accept(this);
  }

  static List<ManualPage> all() throws IOException {
    List<ManualPage> pages = new ArrayList<>();
    pages.add(new ManualPage(Checkout.root().resolve("README.md")));
    try (Stream<Path> files = Files.list(Checkout.root().resolve("docs"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".md")).sorted().toList()) {
        pages.add(new ManualPage(file));
      }
    }
    return pages;
  }

  @Override
  public void visit(FencedCodeBlock block) {
    blocks.add(block);
  }

  @Override
  public void visit(Link link) {
    links.add(link.getDestination());
  }

  @Override
  public void visit(Image image) {
    links.add(image.getDestination());
  }

  @Override
  public void visit(Heading heading) {
    String title = TextContentRenderer.builder().build().render(heading).strip();
    anchors.add(title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  @Override
  public String toString() {
    return file.getFileName().toString();
  }
}
