/** Copies of a capture with the diagnosis in their comments, for Wireshark. */
package org.rdmascope.output.annotate;
