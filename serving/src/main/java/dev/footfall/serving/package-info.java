/** The entry point of the serving commands. */
package dev.footfall.serving;
