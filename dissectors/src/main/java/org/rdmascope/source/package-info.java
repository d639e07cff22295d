/** Step 1 of a frame: where it comes from. */
package org.rdmascope.source;
