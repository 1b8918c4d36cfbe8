/**
 * The steps of {@code analyze}, as public transforms: read blocks, fold them by order, visitor and
 * person, and write tables. They are the same for files and for a topic. An {@link
 * dev.footfall.engine.Extension} adds rules and tables of your own to them.
 */
package dev.footfall.engine;
