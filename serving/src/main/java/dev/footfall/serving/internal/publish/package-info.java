/** The job that loads a folder's tables and live triggers into HBase. */
package dev.footfall.serving.internal.publish;
