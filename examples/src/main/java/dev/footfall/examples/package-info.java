/** Pipelines and rules as a user would write them, with public classes only. */
package dev.footfall.examples;
