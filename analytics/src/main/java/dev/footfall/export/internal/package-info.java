/**
 * What the jobs that read a folder of {@code analyze} share: finding its files, regrouping rows by
 * visitor, and replacing a set of result files.
 */
package dev.footfall.export.internal;
