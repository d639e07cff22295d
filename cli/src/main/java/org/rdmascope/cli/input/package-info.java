/** The flags that say what to read or capture, and the opening of it. */
package org.rdmascope.cli.input;
