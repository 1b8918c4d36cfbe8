/** What the public steps need from the two drivers that carry them out. */
package dev.footfall.engine.internal;
