/** The work of {@code status}: what a folder holds, and how fresh that is. */
package dev.footfall.status.internal;
