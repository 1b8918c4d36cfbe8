package dev.footfall.serving.internal.api;

import dev.footfall.serving.internal.store.Store;

/** Something that clients can ask for: a function, which gives JSON, or a page of HTML. */
public interface Route {
  /** Checks a request, and gives the question whose answer is the reply. */
  Store.Question<String> prepare(Parameters parameters, Grant grant);
}
