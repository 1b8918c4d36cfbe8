package dev.footfall.snowplow.internal.enrichment;

import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/**
 * Rhino's declarations are older than ES6. In a loop, a {@code const} silently keeps its first
 * value and a bare {@code let x;} its last, and {@code for (const x of xs)} is an error. So {@code
 * const} becomes {@code let}, and a {@code let} with no value is given one.
 */
final class BlockScopes {
  private static final Pattern CONST = Pattern.compile("\\bconst\\b(?=\\s*[\\p{L}_$\\[{])");

  /** As long as the word that it replaces, so that nothing moves. */
  private static final String LET = "let  ";

  /** The source with every likely word replaced, in strings and patterns too, so that it parses. */
  private final String trial;

  private final StringBuilder mended;
  private final NavigableSet<Integer> endsOfBareNames = new TreeSet<>();

  private BlockScopes(String source) {
    this.trial = CONST.matcher(source).replaceAll(LET);
    this.mended = new StringBuilder(source);
  }

  /** The script with only its declarations changed, and every line where it was. */
  static String mend(Context context, String source) {
    CompilerEnvirons language = new CompilerEnvirons();
    language.initFromContext(context);
    BlockScopes script = new BlockScopes(source);
    new Parser(language).parse(script.trial, "script", 1).visit(script::visit);
    script.endsOfBareNames.descendingSet().forEach(end -> script.mended.insert(end, " = void 0"));
    return script.mended.toString();
  }

  private boolean visit(AstNode node) {
    if (node instanceof VariableDeclaration declaration && declaration.isLet()) {
      int at = declaration.getAbsolutePosition();
      if (trial.startsWith(LET, at)) {
        mended.replace(at, at + LET.length(), LET);
      }
      if (!(declaration.getParent() instanceof ForInLoop)) {
        declaration.getVariables().forEach(this::noteIfBare);
      }
    }
    return true;
  }

  private void noteIfBare(VariableInitializer variable) {
    if (variable.getInitializer() == null
        && variable.getTarget() instanceof Name name
        && trial.startsWith(name.getIdentifier(), name.getAbsolutePosition())) {
      endsOfBareNames.add(name.getAbsolutePosition() + name.getIdentifier().length());
    }
  }
}
