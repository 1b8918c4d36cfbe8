/** The commands {@code uniques}, {@code serve}, {@code publish} and {@code report}. */
package dev.footfall.serving.internal;
