/**
 * A run over files. It works out which files are new, corrected or grown, chooses the state to
 * start from, drives each stage with a shuffle and a sort, and prepares the commit.
 */
package dev.footfall.filerun.internal;
