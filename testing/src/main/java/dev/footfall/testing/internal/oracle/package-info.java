/** Works out every table the slow and obvious way, with none of the product's code. */
package dev.footfall.testing.internal.oracle;
