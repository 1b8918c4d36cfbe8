/** Who comes back, by calendar periods. */
package dev.footfall.retention;
