/** Copies chosen columns out of files of events, with session ids and joins to other tables. */
package dev.footfall.extract.internal;
