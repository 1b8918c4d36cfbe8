/**
 * Reads the files of {@code --spend} and {@code --channels}, and keeps all the spend that a folder
 * was given.
 */
package dev.footfall.spend.internal;
