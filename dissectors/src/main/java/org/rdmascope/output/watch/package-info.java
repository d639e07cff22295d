/** The events of a watch: findings as they begin, recur and end. */
@NullMarked
package org.rdmascope.output.watch;

import org.jspecify.annotations.NullMarked;
