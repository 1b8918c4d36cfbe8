/** Copies chosen columns out of Adobe feeds, with session ids and joins to other tables. */
package dev.footfall.extract.internal;
