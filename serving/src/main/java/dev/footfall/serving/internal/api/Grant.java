package dev.footfall.serving.internal.api;

import dev.footfall.serving.internal.api.RequestFailure.Kind;
import dev.footfall.source.internal.Spelling;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a caller may read. Null is no limit.
 *
 * @param accounts whose data
 * @param functions which functions and pages
 */
public record Grant(@Nullable Set<String> accounts, @Nullable Set<String> functions) {
  public static final Grant ALL = new Grant(null, null);

  void checkAllows(String function) {
    if (functions != null && !functions.contains(function)) {
      throw new RequestFailure(Kind.FORBIDDEN, "This token may not use " + function + ".");
    }
  }

  /**
   * The account that a request is about: the one that it names, or the only one that there is.
   * Messages name none that the caller may not read.
   */
  public String account(@Nullable String named, Set<String> known) {
    List<String> visible = known.stream().filter(this::allows).sorted().toList();
    if (named == null && visible.size() > 1) {
      throw new RequestFailure(
          Kind.MALFORMED,
          "There are several accounts: %s. Name one with the parameter account, or with --account."
              .formatted(Spelling.few(visible)));
    } else if (named == null) {
      // With none there, any that is allowed gives the right, empty answer.
      return Stream.concat(visible.stream(), accounts == null ? Stream.empty() : accounts.stream())
          .findFirst()
          .orElse("default");
    } else if (!allows(named)) {
      throw new RequestFailure(Kind.FORBIDDEN, "This token may not read that account.");
    } else if (!visible.isEmpty() && !known.contains(named)) {
      throw new RequestFailure(
          Kind.NOT_FOUND,
          "There is no account %s. The tables have %s."
              .formatted(Parameters.brief(named), Spelling.few(visible)));
    }
    return named;
  }

  private boolean allows(String account) {
    return accounts == null || accounts.contains(account);
  }
}
