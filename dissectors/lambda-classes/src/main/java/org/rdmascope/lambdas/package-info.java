/** A step of the build. Linking its lambdas would be a sixth of a short run, so each gets its class beforehand. */
@NullMarked
package org.rdmascope.lambdas;

import org.jspecify.annotations.NullMarked;
