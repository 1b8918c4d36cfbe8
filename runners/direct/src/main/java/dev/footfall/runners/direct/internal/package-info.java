/** The direct runner's defaults, and the command that generates traffic. */
package dev.footfall.runners.direct.internal;
