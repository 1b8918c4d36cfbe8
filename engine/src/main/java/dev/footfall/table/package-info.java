/**
 * How a table of an output folder is defined: its outlet, its columns with their values, and how a
 * visitor is erased from it.
 */
package dev.footfall.table;
