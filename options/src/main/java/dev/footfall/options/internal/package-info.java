/** Checks flags, and turns them into the plans that jobs take. */
package dev.footfall.options.internal;
