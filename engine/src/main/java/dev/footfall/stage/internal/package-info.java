/**
 * What a run over files and a run over a topic share: admitting a row, the records that cross a
 * shuffle, folding one key up to the horizon and past it, and reading kept state.
 */
package dev.footfall.stage.internal;
