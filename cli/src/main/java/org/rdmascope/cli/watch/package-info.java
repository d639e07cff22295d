/** The command {@code watch}. */
@NullMarked
package org.rdmascope.cli.watch;

import org.jspecify.annotations.NullMarked;
