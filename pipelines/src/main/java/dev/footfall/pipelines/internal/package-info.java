/**
 * A class for each command, which plans a job, runs it on the packaged runner and prints its
 * summary.
 */
package dev.footfall.pipelines.internal;
