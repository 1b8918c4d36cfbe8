/**
 * Rules, which are plain Java folds over one key's ordered events, and the transforms that run them
 * on a {@code PCollection} of events.
 */
package dev.footfall.fold;
