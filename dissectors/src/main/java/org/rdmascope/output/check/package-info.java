/** Holds a capture to what a test expects of it. */
package org.rdmascope.output.check;
