/** Each command's flags, as Beam options. */
package dev.footfall.options;
