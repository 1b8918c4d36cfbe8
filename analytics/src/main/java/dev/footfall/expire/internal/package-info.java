/** The work of {@code expire}: deletes old days from a folder's tables, rejects and states. */
package dev.footfall.expire.internal;
