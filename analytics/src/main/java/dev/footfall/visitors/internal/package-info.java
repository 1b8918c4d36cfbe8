/** Works out a row for each visitor from a folder's tables, with one year beside another. */
package dev.footfall.visitors.internal;
