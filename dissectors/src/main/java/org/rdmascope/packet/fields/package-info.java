/** Reads named fields, columns and the detail tree from a dissection, on demand. */
package org.rdmascope.packet.fields;
