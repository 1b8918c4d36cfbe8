package dev.footfall.products.crawl.internal;

import com.google.common.collect.Lists;
import dev.footfall.export.internal.AnalyzedFolder;
import dev.footfall.products.web.internal.Address;
import dev.footfall.products.web.internal.FetchFailure;
import dev.footfall.products.web.internal.Reply;
import dev.footfall.schema.internal.Table;
import dev.footfall.source.UnusableInputException;
import dev.footfall.storage.internal.InputFile;
import dev.footfall.storage.internal.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Sorts a crawl's inputs into addresses, files and folders, and reads the files. */
final class CrawlInputs {
  private static final int NOTES_IN_A_TASK = 5_000;

  private final List<Note> given = new ArrayList<>();
  private final List<AnalyzedFolder> folders = new ArrayList<>();
  private final Set<String> hosts = new TreeSet<>();
  private final Scope scope;

  CrawlInputs(List<String> inputs, Scope scope) throws IOException {
    this.scope = scope;
    for (String input : inputs) {
      if (input.matches("(?is)https?://.*")) {
        addAddress(input);
      } else if (input.matches("(?s)(?!s3:|file:)\\w+://.*")) {
        throw new UnusableInputException(
            "Cannot read "
                + Address.hidePasswords(input)
                + ". Name an HTTP(S) address, a file or a folder.");
      } else {
        addPath(Storage.normalize(input));
      }
    }
    scope.include().forEach(pattern -> pattern.host().ifPresent(hosts::add));
    if (!folders.isEmpty() && hosts.isEmpty() && scope.hosts().names().isEmpty()) {
      throw new UnusableInputException(
          "Anyone can send a hit with any URL, so crawl fetches only from hosts that you name. Add --hosts=shop.example.");
    }
  }

  /** The hosts that the inputs and the patterns name. */
  Set<String> hosts() {
    return hosts;
  }

  /** The tasks that start a crawl. If the output has events, they give ids but no addresses. */
  List<Seeds> seeds(String output) throws IOException {
    List<Seeds> seeds = new ArrayList<>();
    Lists.partition(given, NOTES_IN_A_TASK)
        .forEach(some -> seeds.add(new Seeds.Given(List.copyOf(some))));
    for (AnalyzedFolder folder : folders) {
      addScans(folder.required(Table.EVENTS), folder.root(), seeds);
    }
    if (folders.stream().noneMatch(folder -> folder.root().equals(output))
        && AnalyzedFolder.isAt(output)) {
      addScans(new AnalyzedFolder(output).filesOf(Table.EVENTS), null, seeds);
    }
    return seeds;
  }

  private void addScans(List<InputFile> files, @Nullable String folder, List<Seeds> seeds) {
    AnalyzedFolder.inTasks(files).forEach(some -> seeds.add(new PageScan(some, scope, folder)));
  }

  private void addAddress(String input) {
    Address address =
        Address.parse(input)
            .orElseThrow(
                () ->
                    new UnusableInputException(
                        "An --input is not a valid address, or has a password in it. Write it like https://shop.example/sitemap.xml."));
    hosts.add(address.host());
    given.add(Note.Errand.of(Note.Errand.Kind.INPUT, address, "--input", null, 0));
  }

  private void addPath(String path) throws IOException {
    Storage storage = Storage.of(path);
    if (storage.find(path).isPresent()) {
      addFile(path);
    } else if (AnalyzedFolder.isAt(path) || !storage.list(path).isEmpty()) {
      folders.add(new AnalyzedFolder(path));
    } else {
      throw new UnusableInputException(
          "There is nothing at "
              + path
              + ". Give --input a sitemap's address with its https://, a file of URLs, or an output of analyze.");
    }
  }

  private void addFile(String path) throws IOException {
    try (InputStream in = Storage.of(path).open(path)) {
      new Listing(path, 0, this::addListed).read(Reply.unpack(in, Listing.MOST_BYTES));
    } catch (FetchFailure refusal) {
      throw new UnusableInputException(
          "Cannot use " + path + ": " + refusal.detail() + ". Mend it, or name another file.",
          refusal);
    }
  }

  /** A file of the user's names its hosts, unless {@code --hosts} narrows them. */
  private void addListed(Note note) {
    if (note instanceof Note.Errand errand && scope.hosts().names().isEmpty()) {
      hosts.add(errand.at().host());
    }
    given.add(note);
  }
}
