/** Parses Adobe Analytics' hits that come from a source other than files. */
package dev.footfall.adobe;
