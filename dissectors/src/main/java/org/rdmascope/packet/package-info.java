/** Step 2 of a frame: what it says by itself, with no memory of the others. */
package org.rdmascope.packet;
