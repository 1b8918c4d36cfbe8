/** A store that answers from output folders' own files. */
package dev.footfall.serving.internal.files;
