/** Packs records of bytes into blocks, and sorts them in bounded memory. */
package dev.footfall.sort.internal;
