/** The upper protocols, which turn messages into commands. They know no transport. */
package org.rdmascope.protocol;
