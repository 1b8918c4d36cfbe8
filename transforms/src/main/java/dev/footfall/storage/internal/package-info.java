/** Lists, reads and writes files in one way, whether they are on a disk or in S3. */
package dev.footfall.storage.internal;
