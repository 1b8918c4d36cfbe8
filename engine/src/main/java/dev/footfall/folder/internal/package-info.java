/**
 * An output folder's chain of commits, the ledger that each hands on, and the files under {@code
 * _state}.
 */
package dev.footfall.folder.internal;
