package dev.footfall.referrer.internal;

import java.io.Serializable;
import java.util.List;

/**
 * A known referring site.
 *
 * @param medium in the built-in list: search, social, email, paid, chatbot, or unknown for the
 *     parts of a search engine's domain that are not its search
 * @param source the site's name, such as Google
 * @param termParameters the query parameters that may hold the search term
 */
public record Referrer(String medium, String source, List<String> termParameters)
    implements Serializable {}
