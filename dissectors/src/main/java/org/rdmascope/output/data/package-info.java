/** The bytes of messages, of storage commands and of whole conversations. */
@NullMarked
package org.rdmascope.output.data;

import org.jspecify.annotations.NullMarked;
